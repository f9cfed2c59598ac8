"""Find the board in a text file. docs/verifying.md states the formats and the policy."""

import re
from typing import NamedTuple

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import require_memory
from puzzlecore._core.words import quoted
from puzzlecore._grids.labels import BLANKS, Labels, with_names
from puzzlecore._grids.shapes import Cell
from puzzlecore._io.skipped import Skipped
from puzzlecore.errors import InputError
from puzzlecore.tromino._formats import brackets, captions, delimiters
from puzzlecore.tromino._formats.brackets import ADVICE, Bracketed
from puzzlecore.tromino._formats.captions import Remark
from puzzlecore.tromino._formats.rows import NoRowsError, Rows, commonest, ragged_rows
from puzzlecore.tromino._formats.sheet import Sheet
from puzzlecore.tromino._formats.stated_size import check_stated_size
from puzzlecore.tromino._verifier.hints import LIST_OF_TILES
from puzzlecore.tromino._verifier.judge import Judge

_COPIES_OF_THE_TEXT = 3  # at the peak, beside the text itself
_BYTES_PER_LINE = 64
_NARROW_FROM = 1 << 20  # cells; a smaller board is int64, on which arithmetic holds no surprises
_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u00a0": " ", "\u200b": "", "\u2502": "|"}
_ROW_NUMBER = re.compile(r"^[ \t]*(?:row ?)?(\d{1,9}) ?:[ \t]", re.IGNORECASE | re.MULTILINE)
_R_HEADINGS = re.compile(r"\[,(\d+)\]|\[(\d+),\]")  # R prints [,1] over a column, [1,] by a row


class TextBoard(NamedTuple):
    labels: Labels
    notes: list[str]  # the format, and then what was skipped


def parse_board(text: str, size: Cell | None = None, strict: bool = False) -> TextBoard:
    """Find the board in `text`, or raise an `InputError` that names the line in the way.

    `size` says which lines are rows. Whether the board then has that size is for the caller to see.
    """
    needed = _COPIES_OF_THE_TEXT * len(text) + _BYTES_PER_LINE * text.count("\n")
    require_memory(needed, "reading this board", ADVICE)
    if not text.isascii():
        for lookalike, plain in _LOOKALIKES.items():
            text = text.replace(lookalike, plain)
    if "[,1]" in text[: captions.LONGEST_REMARK]:
        text = _R_HEADINGS.sub(r"\1\2", text)

    if not re.search(r'[^\s,;"]', text):
        raise InputError("the file holds no board")
    skipped, sample = Skipped(strict), delimiters.sample_lines(text)
    if _numbers_its_rows(sample):
        skipped.part("row numbers")
        text = _ROW_NUMBER.sub("", text)
        sample = delimiters.sample_lines(text)
    if bracketed := brackets.read(text, "\n".join(sample)):
        board, remarks = _in_brackets(bracketed, size, skipped)
    else:
        board, remarks = _in_lines(text, sample, size, skipped)
    if size is None:
        check_stated_size(remarks, (board.labels.shape[0], board.labels.shape[1]))
        _refuse_a_message(board.labels)
    return board


def _numbers_its_rows(sample: list[str]) -> bool:
    """Whether lines start with ``Row 0:``, ``Row 1:`` and so on, or with the numbers alone."""
    numbers = [int(match[1]) for line in sample[:100] if (match := _ROW_NUMBER.match(line))]
    return (
        len(numbers) > 1
        and numbers[0] <= 1
        and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    )


def _in_brackets(
    bracketed: Bracketed, size: Cell | None, skipped: Skipped
) -> tuple[TextBoard, list[Remark]]:
    """Every row in the brackets counts, and no line outside them may look like one more."""
    sheet, outside, declaration = bracketed
    if not sheet.counts.all():
        raise InputError(f"line {sheet.number(int(sheet.counts.argmin()))} has a row with no cells")
    is_ragged = sheet.counts != commonest(sheet.counts)
    if is_ragged.any():
        raise ragged_rows(sheet, int(is_ragged.argmax()), int(is_ragged.argmin()), margin=0)
    shape = len(sheet.counts), int(sheet.counts[0])
    for line, text in outside:
        is_text = (
            re.search(r"[^\W\d_]{2}", text) or captions.is_caption(text) or delimiters.is_rule(text)
        )
        if is_text and not captions.may_hold_a_row(text, shape[1]):
            skipped.line(line, "text")
        elif captions.is_the_size(text, shape):
            skipped.line(line, "the size")
        elif size:
            skipped.line(line, "no row of this board")
        else:
            raise InputError(
                f"line {line} has {quoted(text.strip())} outside the brackets: {captions.DECIDE}"
            )
    labels = _labels(sheet, sheet.cells.reshape(shape))
    return TextBoard(labels, [sheet.format.name, *skipped.notes()]), [*outside, declaration]


def _in_lines(
    text: str, sample: list[str], size: Cell | None, skipped: Skipped
) -> tuple[TextBoard, list[Remark]]:
    sheet = Sheet(text, delimiters.choose(sample))
    rows = Rows(sheet, size, skipped)
    if prompt := rows.prompt():
        line, length = prompt
        skipped.part(f"a prompt on line {sheet.number(line)}")
        start, _ = sheet.span(line)
        sheet = Sheet(text[:start] + text[start + length :], sheet.format)
        rows = Rows(sheet, size, skipped)
    try:
        rows.settle()
    except NoRowsError as error:
        raise InputError(
            f"{error}; {LIST_OF_TILES}" if len(rows.remarks) > 3 else str(error)
        ) from None

    sheet.cells = sheet.block(rows.lines, rows.left, rows.right)  # which frees the rest
    labels = _labels(sheet, sheet.cells)
    if rows.doubtful and (size is None or size != labels.shape):
        labels = _without_doubt(labels, rows, sheet, size, skipped)
    return TextBoard(labels, [sheet.format.name, *skipped.notes(), *rows.notes]), rows.remarks


def _without_doubt(
    labels: Labels, rows: Rows, sheet: Sheet, size: Cell | None, skipped: Skipped
) -> Labels:
    """If a first or last row may be text, let the size decide, or refuse if it matters."""
    first, last = int(rows.lines[0]), int(rows.lines[-1])
    for dropped in [first], [last], [first, last]:
        if set(dropped) <= set(rows.doubtful) and len(rows.lines) > len(dropped):
            rest = labels[int(first in dropped) : len(rows.lines) - (last in dropped), :]
            if size == rest.shape:
                for line in dropped:
                    skipped.line(sheet.number(line), "text")
                return rest
            if size is None and not skipped.strict and _is_valid(rest) and not _is_valid(labels):
                raise InputError(
                    f"line {sheet.number(dropped[0])} may be a row or may be text, and the board "
                    f"is valid only without it: {captions.DECIDE}; or give `strict=True`"
                )
    return labels


def _is_valid(labels: Labels) -> bool:
    return Judge(labels, tuple(map(range, labels.shape)), threads=1).verdict_on_labels().valid


def _labels(sheet: Sheet, keys: Array) -> Labels:
    """Make the labels of a block of a sheet's cells, with only the spellings that it uses."""
    if keys.size < _NARROW_FROM:
        keys = keys.astype(np.int64)
    is_used = np.zeros(len(sheet.spellings) + 1, bool)
    for row in range(0, len(keys), step := max(1, _NARROW_FROM // keys.shape[1])):
        band = keys[row : row + step]
        is_used[band[band < 0]] = True
    if not is_used.any():
        return Labels(keys)
    spellings = [text if is_used[-1 - index] else "0" for index, text in enumerate(sheet.spellings)]
    return with_names(keys, spellings, BLANKS)


def _refuse_a_message(labels: Labels) -> None:
    """Refuse ``Impossible`` or ``-1``, which would pass for a board that is all hole."""
    if labels.shape == (1, 1) and labels.label((0, 0)) != 0:
        raise InputError(
            f"{quoted(str(labels.label((0, 0))))} alone looks like a message "
            "and not like a board: if it is a 1x1 board, give `size=1`"
        )
