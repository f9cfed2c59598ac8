"""Go through the pieces of a board in order, and put the first fault into words."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from puzzlecore._core import progress, slicing
from puzzlecore._core.slicing import Ranges
from puzzlecore._core.threads import map_ordered
from puzzlecore._grids.labels import Labels, same_label, spell_label
from puzzlecore._grids.shapes import Cell
from puzzlecore.tromino._verifier import pieces
from puzzlecore.tromino._verifier.numbering import Roll
from puzzlecore.tromino._verifier.pieces import Piece
from puzzlecore.tromino._verifier.regions import Outline
from puzzlecore.verdict import Verdict


@dataclass(frozen=True)
class Judge:
    """A window of a board, and what is demanded of it."""

    board: Any
    ranges: Ranges
    threads: int
    hole: Cell | None = None
    hole_label: Any = None  # if given, the hole has it and no tile does
    numbered: bool = False
    base: int = 0  # from which messages count rows and columns
    outline: Outline | None = None  # of the region to be covered, if not a board less one hole

    def verdict_on_codes(self) -> Verdict:
        survey = self.outline.survey_codes if self.outline else Piece.survey_codes
        return self._walk(survey, self._describe_code)

    def verdict_on_labels(self) -> Verdict:
        if not self.numbered:
            return self._walk(self._survey, self._describe_group)
        if self._is_sound_and_numbered():
            return Verdict(True)
        # The slower way, which finds a bad id that comes before a bad shape.
        return self._walk(
            lambda piece: self._survey(piece, keep_elbows=True),
            self._describe_group,
            Roll(self._tile_count),
        )

    @property
    def _tile_count(self) -> int:
        return (self.outline.cells.area if self.outline else slicing.size_of(self.ranges)) // 3

    @cached_property
    def _mark(self) -> Any:
        """The label of the cells without a tile, if one is demanded or a region shows one."""
        if self.hole_label is not None:
            return self.hole_label
        return 0 if self.numbered else self.outline and self.outline.mark_on(self.board)

    def _is_sound_and_numbered(self) -> bool:
        roll = Roll(self._tile_count)

        def survey_and_mark(piece: Piece) -> None:
            roll.mark(piece)
            self._survey(piece)

        return bool(self._walk(survey_and_mark, self._describe_group)) and roll.is_complete()

    def _survey(self, piece: Piece, keep_elbows: bool = False) -> None:
        if self.outline:
            must_mark = self.numbered or self.hole_label is not None
            self.outline.survey_labels(piece, self._mark, must_mark, keep_elbows)
            return
        if self.hole_label is None:
            piece.survey_labels(None, keep_elbows)
            return
        # The cells with the hole's label lie outside the region to be tiled. Each stands alone.
        outside = piece.block.where(self.hole_label)
        piece.survey_labels(outside, keep_elbows)
        rows, cols = piece.part
        places = np.flatnonzero(outside[piece.part])[:2].tolist()
        holes = [divmod(place, cols.stop - cols.start) for place in places]
        lone = piece.lone_cells + [(rows.start + row, cols.start + col) for row, col in holes]
        piece.lone_cells = sorted(
            cell for cell in lone if piece.fault is None or cell < piece.fault
        )

    def _walk(
        self,
        survey: Callable[[Piece], None],
        describe: Callable[[Piece, Cell], Verdict],
        roll: Roll | None = None,
    ) -> Verdict:
        def examine(job: tuple[Ranges, Piece | None]) -> Piece:
            survey(piece := Piece.read(self.board, *job))
            return piece

        hole_found: Cell | None = None
        read_once = not (self.numbered or self.outline) and self.hole_label is None
        parts = pieces.parts(self.board, self.ranges, read_once)
        spent: list[Piece] = []
        jobs = ((part, spent.pop() if spent else None) for part in parts)
        with (
            progress.task("verifying", slicing.size_of(self.ranges)) as advance,
            closing(map_ordered(examine, jobs, self.threads)) as examined,
        ):
            for piece in examined:
                for cell in piece.lone_cells:
                    if problem := self._why_not_the_hole(piece, cell, hole_found):
                        return Verdict(False, problem, piece.on_board(cell))
                    hole_found = piece.on_board(cell)
                if piece.fault is not None:
                    return describe(piece, piece.fault)
                if roll and (elbow := roll.claim(piece)):
                    return self._describe_id(piece, elbow)
                advance(piece.size)
                spent.append(piece)

        hole, (rows, cols) = self.hole, self.ranges
        if hole and not hole_found and hole[0] in rows and hole[1] in cols:
            return Verdict(False, f"the hole at {self._place(hole)} is covered by a tile", hole)
        return Verdict(True)

    def _why_not_the_hole(self, piece: Piece, cell: Cell, hole_found: Cell | None) -> str:
        place = piece.on_board(cell)
        alone = f"the cell labelled {piece.block.spelt(cell)} at {self._place(place)} stands alone"
        if self.hole and place != self.hole:
            return f"{alone}, but the hole is at {self._place(self.hole)}"
        if self._mark is not None and not same_label(piece.block.label(cell), self._mark):
            return f"{alone}, which only the hole, labelled {spell_label(self._mark)}, may"
        if hole_found:
            first = self._place(hole_found)
            return f"{alone}, as does the one at {first}: a board has one hole at most"
        return ""

    def _describe_group(self, piece: Piece, cell: Cell) -> Verdict:
        group = _some_of_the_group(piece.block, cell)
        misfit = self._describe_misfit(self.outline, piece, group) if self.outline else None
        if misfit is not None:
            return misfit
        problem = {2: "has only two cells", 3: "is a straight line, not an L"}.get(
            len(group), "has more than three cells"
        )
        label, first = piece.block.spelt(min(group)), piece.on_board(min(group))
        return Verdict(False, f"the tile labelled {label} at {self._place(first)} {problem}", first)

    def _describe_misfit(self, outline: Outline, piece: Piece, group: list[Cell]) -> Verdict | None:
        """Describe a group that leaves the region bare or reaches out of it, if it does."""
        places = sorted(map(piece.on_board, group))
        inside = [place for place in places if outline.holds(place)]
        outside = [place for place in places if place not in inside]
        label = piece.block.spelt(group[0])
        is_marked = self._mark is not None and same_label(piece.block.label(group[0]), self._mark)
        if inside and (is_marked or len(group) == 1):
            place, problem = inside[0], "is in the region, but in no tile"
        elif outside and len(group) == 1:
            mark = spell_label(self._mark)
            place, problem = outside[0], f"is outside the region, so must be labelled {mark}"
        elif outside:
            place, problem = outside[0], "is outside the region, but is covered"
        else:
            return None
        return Verdict(False, f"the cell labelled {label} at {self._place(place)} {problem}", place)

    def _describe_code(self, piece: Piece, cell: Cell) -> Verdict:
        code, place = piece.block.spelt(cell), piece.on_board(cell)
        if self.outline and self.outline.holds(place) == (code == "0"):
            problem = "in the region, but in no tile" if code == "0" else "outside the region"
            return Verdict(False, f"code {code} at {self._place(place)} is {problem}", place)
        return Verdict(
            False, f"code {code} at {self._place(place)} is not part of a whole tile", place
        )

    def _describe_id(self, piece: Piece, cell: Cell) -> Verdict:
        id, place = piece.block.label(cell), piece.on_board(cell)
        in_range = isinstance(id, int) and 1 <= id <= self._tile_count
        problem = "which another tile has too" if in_range else f"not one of 1..{self._tile_count}"
        reason = f"the tile at {self._place(place)} has id {spell_label(id)}, {problem}"
        return Verdict(False, reason, place)

    def _place(self, cell: Cell) -> str:
        return f"row {cell[0] + self.base}, column {cell[1] + self.base}"


def _some_of_the_group(block: Labels, cell: Cell) -> list[Cell]:
    """Return the cells that are joined to `cell` by its label: all, or the nearest four."""
    keys, group = block.keys, [cell]
    for row, col in group:
        for near in (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col):
            is_in_block = 0 <= near[0] < keys.shape[0] and 0 <= near[1] < keys.shape[1]
            if is_in_block and len(group) < 4 and near not in group and keys[near] == keys[cell]:
                group.append(near)
    return group
