"""Read a list of cells: a row and a column to a line, or nested lists, or an array."""

import re
import warnings
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from puzzlecore import storage
from puzzlecore._core.arguments import Array
from puzzlecore._core.words import quoted
from puzzlecore._io.decoding import name_of, whole_number
from puzzlecore._io.files import PathLike
from puzzlecore._io.text import layouts
from puzzlecore._io.text.likeness import Likeness
from puzzlecore._io.text.passage import Passage, refuse_lines
from puzzlecore._io.text.rows import find_rows
from puzzlecore._io.text.sheet import Layout, Sheet
from puzzlecore.errors import InputError
from puzzlecore.storage.files import is_stored

MAX_BYTES = 256 << 20

_PAIRS = layouts.spaces_and(b",;()[]")
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*|^sep=.$", re.MULTILINE)  # not a spreadsheet's error
_WHOLE_COMMENT = re.compile(r"^ *#.*|^sep=.$", re.MULTILINE)
_NAMES = {"r", "row", "rows"}, {"c", "col", "cols", "column", "columns"}
_MAY_BE_COLUMN_FIRST = re.compile(r"(?<![a-z\d])[xy](?:pos)?(?![a-z])|\bcol|\w[,;\t]", re.I)
_RECORD = re.compile(r'(?:^|[,;\t|]) *"?\d+"? *(?:$|[,;\t|])')  # has a number for a field
_HEADER_WITHIN = 100  # lines


def read(path: PathLike, lines: Any) -> Array:
    if is_stored(path):
        refuse_lines(path, lines)
        return _stored(path)
    passage, name = Passage.read(path, "list of holes", MAX_BYTES, lines), name_of(path)
    header = _header(passage)
    has_notes = header is not None and header.width > 2  # in which # or ( may be anything
    passage.text = (_WHOLE_COMMENT if has_notes else _COMMENT).sub("", passage.text)
    if not has_notes and any(len({*map(passage.text.count, pair)}) > 1 for pair in ("[]", "()")):
        raise InputError(f"{name} is cut short: its brackets do not pair up")
    if not re.search(r"[^\s,;()\[\]]", passage.text):
        return np.empty((0, 2), np.int64)
    sheet = _under(header, passage) if header else _bare(passage, name)
    pairs = _pairs(sheet, header or _Header(0, _PAIRS, [0, 1], 2), passage, name)
    for note in passage.notes():
        warnings.warn(f"{name}: {note}", stacklevel=3)
    return pairs


def _stored(path: PathLike) -> Array:
    stored = storage.load(path)
    if stored.dtype.kind not in "iu" or stored.shape[1:] != (2,):
        raise InputError(
            f"{name_of(path)} holds {stored.dtype} of shape {stored.shape}, "
            "but holes are integers, with a row and a column for each"
        )
    pairs = stored[...]
    if pairs.size and pairs.max() >= 2**63:
        raise InputError(f"{name_of(path)} holds {pairs.max()}, which is on no board")
    return np.asarray(pairs, np.int64)


class _Header(NamedTuple):
    line: int  # from 0
    layout: Layout
    columns: list[int]  # which of its names are the row's and the column's
    width: int


def _header(passage: Passage) -> _Header | None:
    """Find a line that names the row and the column. `np.savetxt` writes it as a comment."""
    for line, (start, stop) in enumerate(islice(passage.spans(), _HEADER_WITHIN)):
        text = passage.text[start : min(stop, start + 1000)].lower().lstrip("# ")
        marked = (layout for layout in layouts.DELIMITED if layout.separators.decode() in text)
        names = Sheet(text, layout := next(marked, layouts.SPACES)).line(0)
        rows, cols = ([i for i, name in enumerate(names) if name in known] for known in _NAMES)
        is_a_sentence = layout == layouts.SPACES and len(names) > 2 and passage.text[start] == "#"
        if len(rows) == len(cols) == 1 and not is_a_sentence:
            return _Header(line, _PAIRS if len(names) == 2 else layout, rows + cols, len(names))
    return None


def _under(header: _Header, passage: Passage) -> Sheet:
    """Return the lines under a header. Their other columns may hold anything."""
    likeness = Likeness(["0 0"], _PAIRS)
    start, stop = next(islice(passage.spans(), header.line, None))
    passage.text = passage.text[:start] + passage.text[stop:]
    passage.keep(start, len(passage.text), likeness.sort)
    if any(passage.filled_spans()):
        passage.skip_prose(lambda line: "" if _RECORD.search(line) else likeness.sort(line))
    return Sheet(passage.text, header.layout, passage.first_line.__add__)


def _bare(passage: Passage, name: str) -> Sheet:
    sheet = find_rows(passage, lambda sample: _PAIRS).sheet
    first = int((sheet.extents > 0).argmax())
    for line, text in passage.remarks:
        is_a_header = line + 1 == sheet.number(first) and len(re.findall(r"[^\s,;]+", text)) == 2
        if is_a_header and _MAY_BE_COLUMN_FIRST.search(text):
            raise _bad_line(line, text, passage, name)
    if sheet.extents[first] == 1 and 0 < sheet.cells[0] == np.count_nonzero(sheet.extents) - 1:
        passage.skip_line(sheet.number(first), "the number of holes")
        sheet.drop_through(first)
    return sheet


def _pairs(sheet: Sheet, header: _Header, passage: Passage, name: str) -> Array:
    is_row = sheet.extents > 0
    is_bad = is_row & ((sheet.extents > header.width) | (sheet.counts < header.width))
    if not is_row.any():
        return np.empty((0, 2), np.int64)
    if not is_bad.any():
        pairs = sheet.block(is_row)[:, header.columns].astype(np.int64, order="C")
        is_spelt = pairs < 0  # such as -1, which is for the region to refuse
        used, places = np.unique(pairs[is_spelt], return_inverse=True)
        numbers = [whole_number(text) for text in sheet.spelt(used)]
        bad = [key for key, n in zip(used, numbers, strict=True) if n is None or abs(n) >= 2**63]
        if not bad:
            pairs[is_spelt] = np.array(numbers, np.int64)[places]
            return pairs
        is_bad[is_row] = np.isin(pairs, bad).any(axis=1)
    line = int(is_bad.argmax())
    raise _bad_line(sheet.number(line), ",".join(sheet.line(line, 10)), passage, name)


def _bad_line(number: int, text: str, passage: Passage, name: str) -> InputError:
    return passage.refusal(
        f"line {number} of {name} must be a row and then a column, such as 3,5, not {quoted(text)}"
    )
