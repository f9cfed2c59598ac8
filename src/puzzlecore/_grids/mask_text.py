"""Read a mask from text: a drawing in two characters, or a table of two values."""

from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.words import quoted
from puzzlecore._grids.pairs import refuse_pairs
from puzzlecore._grids.stated_size import check_stated_size
from puzzlecore._io.labels import plain_label
from puzzlecore._io.text.layouts import CHARACTERS, usual_layout
from puzzlecore._io.text.passage import Passage
from puzzlecore._io.text.rows import find_rows
from puzzlecore._io.text.sheet import Layout, Sheet
from puzzlecore._io.text.table import Kind, Table
from puzzlecore.errors import InputError

# What stands for a cell, the likeliest first, and for a gap. A mask may use one of the first kind.
_CELLS = ("#", "█", "■", 1, "X", "x", "*", "@", "O", "o", "True", "true", "TRUE")
_GAPS = frozenset({"", ".", "·", 0, "-", "_", "□", "False", "false", "FALSE"})
_DRAWN = "#."  # a line of these is a row, even if it looks like a rule
_BAND_CELLS = 1 << 18
_EMPTY = "the mask is empty: draw its cells with #, or name their mark with `inside=`"
_PAIRS = "; a list of (row, col) pairs is for `Region.from_cells`"


def parse_mask(
    passage: Passage, inside: Any = None, may_be_spaced: bool = True
) -> tuple[Array, list[str]]:
    """Return a mask, and notes on how it was understood. A spaced drawing is like ``# # #``."""
    if not passage.text.strip():
        raise InputError(_EMPTY)
    rows = find_rows(passage, _layout, _DRAWN)
    sheet, has_cells = rows.sheet, bool(rows.sheet.layout.separators)
    if not has_cells and len(marks := _marks(sheet.cells, sheet)) == 2 and "" in marks.values():
        keys, notes = _ragged_drawing(sheet, may_be_spaced)
        notes = passage.notes() + notes
    else:
        table = Table(passage, rows, Kind(has_empty_edges=has_cells))
        keys, sheet, notes = table.keys, table.sheet, table.notes
        if has_cells and (inner := _without_margins(keys, sheet)).shape != keys.shape:
            keys, notes = inner, [*notes, "empty cells round the table skipped"]
    if inside is None and has_cells and keys.min() >= 0:
        refuse_pairs(keys)
    marks = _marks(keys, sheet)
    found = set(marks.values())
    mark = _cell_mark(found, keys.shape) if inside is None else _given_mark(inside, found)
    mask = np.zeros(keys.shape, bool)
    for key in (key for key in marks if marks[key] == mark):
        mask |= keys == key
    if not passage.is_chosen:
        check_stated_size(passage.remarks, (len(keys), keys.shape[1]), "mask", "`lines=(a, b)`")
    form, name = "a table" if has_cells else "text", "a blank" if mark == "" else mark
    return mask, [f"{form} in which {name} is a cell", *notes]


def parse_rows(rows: list[str]) -> Array:
    """Return the mask that a program spells out, in which nothing is prose."""
    passage = Passage("\n".join(rows), "mask")
    passage.is_chosen = True
    mask, _ = parse_mask(passage, may_be_spaced=False)
    if passage.remarks:
        text = quoted(passage.remarks[0].text)
        raise InputError(f"cannot tell what {text} means in a mask: use # for a cell, . for a gap")
    return mask


def _layout(sample: list[str]) -> Layout:
    """A drawing in one character has spaces for its gaps, wherever they fall."""
    marks = set("".join(sample)) - {" "}
    return CHARACTERS if len(marks) == 1 else usual_layout(sample)


def _marks(keys: Array, sheet: Sheet) -> dict[int, Any]:
    """Return the label of each key that occurs."""
    bands = np.array_split(keys, keys.size // _BAND_CELLS + 1, axis=int(np.argmax(keys.shape)))
    used = np.unique(np.concatenate([np.unique(band) for band in bands]))
    return dict(zip(used.tolist(), map(plain_label, sheet.spelt(used)), strict=True))


def _ragged_drawing(sheet: Sheet, may_be_spaced: bool) -> tuple[Array, list[str]]:
    """Editors drop the spaces at the ends of lines, so short lines, and blank ones, end in gaps."""
    is_drawn = sheet.counts > 0
    is_row = np.logical_or.accumulate(is_drawn) & np.logical_or.accumulate(is_drawn[::-1])[::-1]
    keys = sheet.block(is_row)
    notes = ["short lines end in gaps"] * (keys.size > len(sheet.cells))
    is_gap = (keys == sheet.key_of("")).all(axis=0)
    for first in (0, 1) if may_be_spaced else ():
        if is_gap[1 - first :: 2].all() and np.count_nonzero(~is_gap) > 1:
            return keys[:, first::2], [*notes, "the spaces between cells are no gaps"]
    return keys, notes


def _without_margins(keys: Array, sheet: Sheet) -> Array:
    """Where a table spells out its gaps, empty rows and columns at its edges are not part of it."""
    if "" not in sheet.spellings or len(set(_marks(keys, sheet).values()) - {""}) < 2:
        return keys
    is_used = keys != sheet.key_of("")
    rows, cols = is_used.any(axis=1), is_used.any(axis=0)
    return keys[
        rows.argmax() : len(rows) - rows[::-1].argmax(),
        cols.argmax() : len(cols) - cols[::-1].argmax(),
    ]


def _given_mark(inside: Any, labels: set[Any]) -> Any:
    mark = plain_label(inside.strip() if isinstance(inside, str) else inside)
    if isinstance(inside, bool) and str(inside) in labels:
        return str(inside)
    if mark not in labels:
        raise InputError(f"`inside={inside!r}` marks no cell: the mask has {_listed(labels)}")
    return mark


def _cell_mark(marks: set[Any], shape: tuple[int, ...]) -> Any:
    others = marks - _GAPS
    if not others:
        raise InputError(_EMPTY)
    mark = next((mark for mark in _CELLS if mark in others), None)
    # Beside #, any one other character will do for the gaps.
    if mark and (others == {mark} or (mark == "#" and len(marks) == 2)):
        return mark
    are_pairs = shape[1] == 2 and all(isinstance(mark, int) for mark in marks)
    raise InputError(
        f"cannot tell what {_listed(others - {mark})} means in a mask: use # for a cell and . "
        f"for a gap, or name the cells' mark with `inside=`{_PAIRS * are_pairs}"
    )


def _listed(marks: Any) -> str:
    return ", ".join(quoted(text) for text in sorted(map(str, marks))[:4])
