"""Tell the lines that hold a run of a sequence's symbols from the prose round them."""

import re
from itertools import chain, islice

from puzzlecore._io.text import prose
from puzzlecore._io.text.passage import Passage, Remark
from puzzlecore.debruijn._formats import statements
from puzzlecore.debruijn._symbols.lengths import fits, likely_n

_LAYOUT = set(" \t,;\u00a0'\"[](){}")
_SAMPLE = 4000  # characters of a line, from which the symbols are learnt
# A second sequence is looked for this far. One past there is joined on, and spoils the verdict.
_CHECKED_LINES, _CHECKED_CHARACTERS = 5000, 1 << 17
_NAME = re.compile(r'\s*"[^\W\d]"\s*')  # such as R writes above a column
_ANNOUNCED = re.compile(r"""0[xXbB][\da-fA-F]|(?:np\.)?array\(|b['"]""")
_BLANK_LINE = re.compile(r"(?<=\S)[ \t]*\n\s*\n(?=\s*\S)")


def skip_prose(passage: Passage, letters: str) -> None:
    """Leave only the symbols, without any label, or refuse them if they are not in one piece."""
    if "\n" in letters:
        return
    sorter = _Sorter(passage, letters)
    passage.skip_prose(sorter.sort, letters)
    text, spans = passage.text, passage.filled_spans()
    start, stop = next(spans, (0, 0))
    end = len(text.rstrip()) if text[-2:].isspace() else len(text) - text.endswith("\n")
    last = [(text.rfind("\n", 0, end) + 1, end)] * (end > stop)
    for begin, finish in chain(islice(spans, _CHECKED_LINES), last):
        if sorter.interrupts(text[begin : min(finish, begin + prose.LONGEST)]):
            raise _two_sequences(passage, start, begin - 1, begin)
    if label := sorter.label_of(text[start : min(stop, start + prose.LONGEST)]):
        passage.skip_part(f"a label on line {passage.line_at(start)}")
        passage.remarks.append(Remark(passage.line_at(start), label))
        passage.text = text[:start] + text[start + len(label) :]


def refuse_two_blocks(passage: Passage) -> None:
    """Refuse a whole sequence that a blank line parts from more symbols."""
    text = passage.text
    gap = len(text) < _CHECKED_CHARACTERS and not passage.is_chosen and _BLANK_LINE.search(text)
    if gap:
        parts = text[: gap.start()], text[gap.end() :], text
        above, below, both = (_is_whole(re.sub(r"[\s,;]", "", part)) for part in parts)
        if (above or below) and not both:
            raise _two_sequences(passage, 0, gap.start(), gap.end())


def _two_sequences(passage: Passage, start: int, stop: int, second: int) -> Exception:
    a, b, c, d = map(passage.line_at, (start, stop, second, len(passage.text.rstrip())))
    return passage.refusal(f"line {c} may start another sequence", (a, b), (c, d))


class _Sorter:
    """Knows the symbols: the alphabet's `letters`, or else those of the plainest lines."""

    def __init__(self, passage: Passage, letters: str) -> None:
        self._letters = set(letters)
        spans = prose.plain_lines(passage, self._is_surely_data)
        lines = [passage.text[start : min(stop, start + _SAMPLE)] for start, stop in spans]
        if lines and _NAME.fullmatch(lines[0]) and lines[0] not in lines[1:]:
            lines = lines[1:]
        lines = [line for line in lines if not self.label_of(line)]
        if all(prose.is_rule(line) or prose.is_a_word(line) for line in lines):
            lines = self._longest_run(passage) or lines
        self._symbols = (self._letters or set("".join(lines))) - _LAYOUT
        self._is_spaced = " " in letters or any(" " in line.strip() for line in lines)

    def _longest_run(self, passage: Passage) -> list[str]:
        """Where no line is bare, take the most that follows a label, or else the only line."""
        spans = islice(passage.filled_spans(), _CHECKED_LINES)
        lines = [passage.text[start : min(stop, start + _SAMPLE)] for start, stop in spans]
        labelled = (line for line in lines if self.label_of(line) and not statements.is_one(line))
        runs = [line[len(self.label_of(line)) :] for line in labelled]
        if not runs:
            return lines if len(lines) == 1 else []
        return [max(runs, key=lambda run: (not prose.is_sentence(run), "." not in run, len(run)))]

    def _is_surely_data(self, line: str) -> bool:
        """Whether a line has only given letters, groups of one length, or letters that recur."""
        *groups, last = line.split() or [""]
        if not groups:
            is_repetitive = len(line) >= max(4, 2 * len(set(line)))
            return is_repetitive or _is_whole(line) or set(line) <= self._letters
        are_even = len(set(map(len, groups))) == 1 and len(last) <= len(groups[0])
        return are_even and len(groups) > 1 and (line.isupper() or line.islower())

    def label_of(self, line: str) -> str:
        label = prose.label_of(line)
        return "" if set(label) <= self._letters | _LAYOUT or _is_whole(line) else label

    def sort(self, line: str) -> str:
        """Say what kind of prose a line is, or "" if it holds a run of the symbols."""
        line = line[: prose.LONGEST]
        is_sentence = prose.is_sentence(line)
        if set(line) <= self._symbols | _LAYOUT and (self._is_spaced or not is_sentence):
            return ""
        if prose.is_rule(line):
            return "a rule"
        if statements.is_one(line):
            return "text"
        label = self.label_of(line)
        if self._is_a_run(line[len(label) :]) if label else self._is_surely_data(line):
            return ""
        if self._has_a_run(line):
            return ""
        is_a_word = prose.is_a_word(line) or _NAME.fullmatch(line)
        is_text = label or is_sentence or prose.is_caption(line)
        return "text" if is_text or (is_a_word and not self._is_mostly_symbols(line)) else ""

    def interrupts(self, line: str) -> bool:
        """Whether a line among the data has a label of its own, or is plainly prose."""
        if set(line) <= self._symbols | _LAYOUT:
            return False
        return bool(self.label_of(line) or (self.sort(line) and not prose.is_a_word(line)))

    def _is_mostly_symbols(self, text: str) -> bool:
        characters = [character for character in text if character not in _LAYOUT]
        return 2 * sum(character in self._symbols for character in characters) >= len(characters)

    def _is_a_run(self, text: str) -> bool:
        """Whether what follows a label could be a sequence of these symbols, even a wrong one."""
        is_a_fraction = "." not in self._symbols and re.search(r"\d\.\d", text)
        is_prose = is_a_fraction or (prose.is_sentence(text) and not self._is_spaced)
        is_alike = prose.kinds_in(text) <= prose.kinds_in(self._symbols)
        is_a_run = is_alike and self._is_mostly_symbols(text) and not is_prose
        return is_a_run or bool(_ANNOUNCED.match(text))

    def _has_a_run(self, line: str) -> bool:
        """Whether some symbols in a line of words recur too much to be a word, a date or a time."""
        symbol = f"[{re.escape(''.join(self._symbols))}]" if self._symbols else "(?!)"
        gap = "[ ,;]*" if self._is_spaced and not any(map(str.isalpha, self._symbols)) else ""
        runs = re.findall(rf"(?<![\w.:/-])(?:{symbol}{gap}){{4,}}+(?![.:/-]?\d)", line)
        bare = (re.sub("[ ,;]", "", run) for run in runs)
        return any(len(run) >= 2 * len(set(run)) for run in bare)


def _is_whole(line: str) -> bool:
    """Whether a line with no spaces is as long as a sequence of its characters, with n above 1."""
    length, k = len(line), len(set(line))
    return " " not in line and (n := likely_n(length, k)) > 1 and fits(length, k, n)
