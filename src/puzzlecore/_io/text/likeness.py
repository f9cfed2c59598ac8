"""Tell whether a line could be a row of a table, by its likeness to the rows that plainly are."""

import re

from puzzlecore._io.text import prose
from puzzlecore._io.text.sheet import Layout, Sheet

_PIECE = re.compile(r"""[^\s,;|\[\](){}'"]+""")


class Likeness:
    """The `width` and some of the labels of some `rows`, and any `symbols` that they may have."""

    def __init__(self, rows: list[str], layout: Layout, symbols: str = "") -> None:
        self._layout = layout
        widths = Sheet("\n".join(rows), layout).extents.tolist()
        self.width: int = max(widths, key=lambda width: (widths.count(width), width))
        starts = Sheet("\n".join(row[: prose.LONGEST] for row in rows), layout)
        self._labels = {*starts.spelt(starts.cells), *symbols} - {""}
        self._kinds = prose.kinds_in("".join(self._labels))

    def is_as_wide(self, line: str) -> bool:
        """Whether a line has a cell for each column. Only the last may be empty."""
        sheet = Sheet(line, self._layout)
        return bool(self.width - 1 <= sheet.extents[0] <= self.width <= sheet.counts[0])

    def sort(self, line: str) -> str:
        """Say what kind of prose a line is, or "" if it could be a row, of whatever length."""
        has_cells = bool(self._layout.separators)
        if prose.is_rule(line):
            is_a_row = self.is_as_wide(line) or set(line.strip()) <= self._labels
            return "" if is_a_row and not has_cells else "a rule"
        if not (prose.is_a_word(line) or prose.words_in(line) or prose.is_caption(line)):
            return ""
        could_be = self._could_be_cells if has_cells else self._could_be_characters
        return "" if could_be(line) else "text"

    def _could_be_characters(self, line: str) -> bool:
        label = prose.label_of(line)
        rest = line[len(label) :].strip()
        if not prose.kinds_in(rest) <= self._kinds or rest.endswith(":"):
            return False
        if label:
            return " " not in rest and len(rest) >= min(3, self.width)
        return self.is_as_wide(line) or not (prose.is_sentence(line) or prose.is_caption(line))

    def _could_be_cells(self, line: str) -> bool:
        pieces = _PIECE.findall(line[: prose.LONGEST].removesuffix(". . ."))
        is_label = [piece in self._labels or piece.lstrip("-").isdecimal() for piece in pieces]
        run = 2 if self.width <= 2 else 3
        starts_a_row = all(is_label[:2])  # which a message may have cut short
        ends_in_a_row = len(pieces) > run and all(is_label[-run:]) and not line.endswith(":")
        if starts_a_row or ends_in_a_row:
            return True
        if prose.is_caption(line) or len(pieces) == 1:
            return False
        if not prose.is_sentence(line):  # its words recur, or are few
            return self.is_as_wide(line) or any(map(str.__eq__, pieces, pieces[1:]))
        # One word may be the hole, and several may be labels if the rows have such.
        labels_are_words = sum(bool(prose.words_in(label)) for label in self._labels) > 1
        is_delimited = len(line.split()) == 1
        is_like = labels_are_words or is_delimited or len(prose.words_in(line)) == 1
        return is_like and self.is_as_wide(line)
