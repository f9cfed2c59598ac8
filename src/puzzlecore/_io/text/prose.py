"""What a line looks like on its own. No list of likely words is kept: only their form counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from puzzlecore._io.text.passage import MOST_PROSE, Passage

LONGEST = 400  # characters of a line that are looked at

_SAMPLED_LINES = 24
_LETTERS = re.compile(r"(?<![^\W_])([^\W\d_]{2,24})\d*(?![^\W_])")
_VALUES = {"true", "false", "none", "null", "na"}  # as programs print them
_CAPTION = re.compile(
    r"""[^\W\d]"?\ ?[=:]\ ?[(\[{]?-?\d                       # n = 4
    | [^\W\d]\ [=:]$ | ^[^\W\d]\(\d+,\ ?\d+\)                # x =, or B(2,3)
    | (?:^\W*|[^\W\d]{3}\ )[1-9]\d*\ ?[x×]\ ?\d+\W*$         # 4x4, or Board 4x4
    | ^[\d^]+\ ?[x×]\ ?[\d^]+\ [^\W\d]{3}                    # 2^2 x 2^2 board
    """,
    re.VERBOSE,
)
# Words before a colon or an equals sign. That may be a symbol, so a space or a number must follow.
_LABEL = re.compile(r"[ \t]*[^\W\d][^\n]{0,200}[:=](?:[ \t]+(?=\S)|(?=[\[{]?\d[^\n:=]*$))")
_BOX = "\u2500-\u257f"
RULE = re.compile(
    rf"^(?=.*?(?:--|==|\+-\+-\+|[{_BOX}]))[-=+|: \t{_BOX}]++$|^[ \t]*([_*~#])\1{{3,}}+[ \t]*$",
    re.MULTILINE,
)


def words_in(line: str) -> list[str]:
    """List the runs of letters that are varied enough to be words, as rows of symbols seldom are.

    >>> words_in("Board 4: AABB, x, None, 0x1F, step2")
    ['Board', 'step']
    """
    runs = _LETTERS.findall(line[:LONGEST])
    return [run for run in runs if 2 * len(set(run)) > len(run) + 1 and run.lower() not in _VALUES]


def is_a_word(line: str) -> bool:
    """Whether a line has a word, or a value such as ``None``, and no spaces."""
    line = line[:LONGEST].strip()
    return " " not in line and (bool(words_in(line)) or line.lower() in _VALUES)


def is_caption(line: str) -> bool:
    """Whether a line gives a value or a size, or announces what follows."""
    line = line[:LONGEST].strip()
    return bool(_CAPTION.search(line)) or (line.endswith(":") and bool(words_in(line)))


def is_sentence(line: str) -> bool:
    """Whether a line has a word among other things. Words that recur are labels, not prose."""
    words, pieces = words_in(line), len(re.findall(r"[^\s,;|]+", line[:LONGEST]))
    return pieces > 1 and 4 * len(set(words)) > 3 * len(words) and 4 * len(words) >= pieces


def is_rule(line: str) -> bool:
    """Whether a line is like ``+---+---+``. A row of blanks, such as ``- - -``, is not."""
    return bool(RULE.match(line[:LONGEST]))


def label_of(line: str) -> str:
    """Return the likes of ``Answer:`` or ``x =`` from the start of a line, with its space."""
    label = _LABEL.match(line[:LONGEST])
    return label[0] if label else ""


def kinds_in(characters: Iterable[str]) -> set[str]:
    """Say which of digits, capitals, small letters and other letters are among some characters."""
    kinds = {unicodedata.category(character) for character in set(characters)}
    return {kind for kind in kinds if kind[0] in "LN"}


def plain_lines(passage: Passage, is_data: Callable[[str], bool]) -> list[tuple[int, int]]:
    """Find the first few lines that are plainly data, from which the rest can be recognised.

    `is_data` vouches for lines that look like prose. A word alone on its line may be a row of
    letters or a title, so it counts only if it recurs, or if there is little else.
    """
    plain, rules = [], []
    lone_words: dict[tuple[int, int], str] = {}
    for start, stop in islice(passage.spans(), MOST_PROSE + _SAMPLED_LINES):
        line = passage.text[start : min(stop, start + LONGEST)]
        if not line.strip(' \t,;"'):
            continue
        has_words = words_in(line) or is_a_word(line) or is_caption(line)
        if is_data(line) or not (has_words or is_rule(line)):
            plain.append((start, stop))
        elif is_rule(line):
            rules.append((start, stop))
        elif not (is_caption(line) or is_sentence(line)):
            if re.search(r"[^\s,;][\s,;|]+[^\s,;]", line):
                plain.append((start, stop))
            elif len(lone_words) < _SAMPLED_LINES:
                lone_words[start, stop] = line.strip()
        if len(plain) == _SAMPLED_LINES:
            break
    times = Counter(lone_words.values())
    lengths = Counter(map(len, lone_words.values()))
    plain += [span for span, word in lone_words.items() if times[word] > 1]
    alike = [span for span, word in lone_words.items() if lengths[len(word)] > len(plain) + 1]
    return sorted({*plain, *alike}) or rules[:_SAMPLED_LINES] or list(lone_words)
