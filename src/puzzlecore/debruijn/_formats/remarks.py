"""The text round a sequence, and how to tell it from symbols.

A line is a *remark* if it is a caption or a sentence, or a single word that the sequence's symbols
could not spell. Any line that could be symbols is kept, and so counts against the verdict.
"""

import re
from collections import Counter
from typing import NamedTuple

from puzzlecore._io.skipped import Skipped
from puzzlecore.debruijn._symbols.lengths import fits, likely_n, misfit

_LONGEST_REMARK = 500  # characters; a longer line is data
_MOST_REMARKS = 1000  # lines, at each end
_SAMPLE = 4000  # characters at each end, from which the symbols are learnt
_NEARLY = 1.2  # the factor by which a wrong length may miss, and still be meant as a sequence

_WORD = re.compile(r'[^\W\d]{3}|^"[^\W\d]\w*"$')
_CAPTION = re.compile(r"[^\W\d] ?[=:] ?[\w(\[{]|[^\W\d] ?[=:]$|[^\W\d]\(\d")  # n = 3, B(2,3)
_RULE = re.compile(r"([-=*_~#])\1{2,}")
# Words before a colon or an equals sign, on the line of the symbols. A lone colon may be a symbol,
# so one counts only if a space or a number follows it.
_LABEL = re.compile(r"[ \t]*[^\W\d][^\n]{0,200}[:=](?:[ \t]+(?=\S)|(?=[\[{]?\d[^\n:=]*$))")
_LAYOUT = set(" \t,;\u00a0'\"[](){}")


class Remark(NamedTuple):
    line: int
    text: str


def peel(text: str, letters: str | None, skipped: Skipped) -> tuple[str, int, list[Remark]]:
    """Take the remarks off both ends, and a label off the front of the rest.

    Returns that rest, the number of its first line, and what was taken off.
    """
    if letters and "\n" in letters:
        return text, 1, []
    lines = _Lines(text, letters)
    body, first_line, remarks = lines.split()
    for remark in sorted(remarks):
        skipped.line(remark.line, "text")
    if label := lines.label_of(body[:_LONGEST_REMARK].partition("\n")[0]):
        skipped.part(f"a label on line {first_line}")
        remarks.append(Remark(first_line, label))
    return body[len(label) :], first_line, remarks


class _Lines:
    def __init__(self, text: str, letters: str | None) -> None:
        self._text, self._letters = text, letters
        ends = text if len(text) <= 2 * _SAMPLE else f"{text[:_SAMPLE]}\n{text[-_SAMPLE:]}"
        self._times_seen = Counter(line.strip() for line in ends.split("\n"))
        self._symbols = set(letters) if letters else self._symbols_of_plain_lines()

    def split(self) -> tuple[str, int, list[Remark]]:
        """Return the lines of symbols, the number of the first, and the remarks round them."""
        text, remarks = self._text, list[Remark]()
        start, stop, first_line = 0, len(text.rstrip("\n")), 1
        while (end := text.find("\n", start, stop)) >= 0 and len(remarks) < _MOST_REMARKS:
            if not self._take(Remark(first_line, text[start:end]), remarks):
                break
            start, first_line = end + 1, first_line + 1

        last_line, above = first_line + text.count("\n", start, stop), len(remarks)
        while (end := text.rfind("\n", start, stop)) >= 0 and len(remarks) < above + _MOST_REMARKS:
            if not self._take(Remark(last_line, text[end + 1 : stop]), remarks):
                break
            stop, last_line = end, last_line - 1

        if not (remarks and self._is_remark(text[start:stop])):
            return text[start:stop], first_line, remarks
        # Every line is text, so the symbols can only be behind a label: take the most of them.
        lines = [*remarks, Remark(first_line, text[start:stop])]
        best = max(lines, key=self._length_behind_label)
        return best.text, best.line, [line for line in lines if line != best]

    def label_of(self, line: str) -> str:
        label = _LABEL.match(line)
        if label is None or not self._has_foreign_symbols(label[0]):
            return ""
        is_all_symbols = " " not in line and _has_a_length(line, nearly=False)
        return "" if is_all_symbols else label[0]

    def _length_behind_label(self, line: Remark) -> int:
        label = self.label_of(line.text)
        return len(line.text) - len(label) if label else 0

    def _take(self, line: Remark, remarks: list[Remark]) -> bool:
        """Say whether a line at an end holds no symbols, and list it unless it is blank."""
        if not line.text.strip(" \t,;") and not set(line.text) & set(self._letters or ""):
            return True
        if is_remark := self._is_remark(line.text):
            remarks.append(line)
        return is_remark

    def _is_remark(self, line: str) -> bool:
        line = line.strip()
        if len(line) > _LONGEST_REMARK or not self._has_foreign_symbols(line):
            return False
        if self._holds_symbols_too(line):
            return False
        if _is_caption_or_sentence(line):
            return True
        if not (_is_wordy(line) or _RULE.fullmatch(line)) or not self._symbols:
            return False
        characters = [character for character in line if character not in _LAYOUT]
        foreign = sum(character not in self._symbols for character in characters)
        return 2 * foreign > len(characters) and self._is_writing(line)

    def _holds_symbols_too(self, line: str) -> bool:
        """Whether a line starts with digits of the sequence, or is a label and a sequence."""
        if (digits := re.match(r"\d{3,}|\d+(?:[ ,]+\d+){2,}", line)) and set(
            digits[0]
        ) <= self._symbols | _LAYOUT:
            return True
        label = self.label_of(line)
        rest = line[len(label) :]
        if not label or re.search("len|time|seed|count", label, re.IGNORECASE):
            return False
        opens_a_list = rest.startswith(("[", "{", "array(")) and not re.search(r"[\]}]", rest)
        return opens_a_list or bool(re.match("0[xXbB]", rest)) or _has_a_length(rest, nearly=True)

    def _has_foreign_symbols(self, text: str) -> bool:
        return self._letters is None or bool(set(text) - set(self._letters) - _LAYOUT)

    def _is_writing(self, line: str) -> bool:
        """Whether a line of letters is unlike symbols, which recur within it or as a whole."""
        letters = [character for character in line if character.isalpha()]
        is_repetitive = len(letters) >= max(4, 2 * len(set(letters)))
        return not is_repetitive and (self._times_seen[line] < 2 or bool(_RULE.fullmatch(line)))

    def _symbols_of_plain_lines(self) -> set[str]:
        def is_text(line: str) -> bool:
            is_a_word = (_is_wordy(line) or _RULE.fullmatch(line)) and self._is_writing(line)
            return len(line) <= _LONGEST_REMARK and bool(is_a_word or _is_caption_or_sentence(line))

        plain = "".join(line for line in self._times_seen if not is_text(line))
        return set(plain) - _LAYOUT


def _is_caption_or_sentence(line: str) -> bool:
    """Words that are symbols recur, and groups of letters are equally long; not so prose."""
    if _CAPTION.search(line):
        return True
    tokens = re.findall(r"[^\s,;]+", line)
    if " " not in line or not _is_wordy(line) or len(set(tokens)) < len(tokens) - line.count(" ."):
        return False
    are_groups = len(set(map(len, tokens[:-1]))) <= 1 and len(tokens[-1]) <= len(tokens[0])
    return not are_groups


def _is_wordy(line: str) -> bool:
    tokens = re.findall(r"[^\s,;]+", line)
    words = sum(bool(_WORD.search(token)) for token in tokens)
    return words > 0 and 4 * words >= len(tokens)


def _has_a_length(text: str, nearly: bool) -> bool:
    """Whether `text` has as many characters as a sequence of them would, with n above 1."""
    symbols = [character for character in text if character not in _LAYOUT]
    length, k = len(symbols), len(set(symbols))
    n = likely_n(length, k)
    if nearly:  # numbers such as 1000 or 0.001 come too near the shortest sequences
        return length > 6 and n > 1 and "." not in text and misfit(length, k, n) <= _NEARLY
    return n > 1 and fits(length, k, n)
