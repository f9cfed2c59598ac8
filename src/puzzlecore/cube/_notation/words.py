"""Move text cut into words, and the rows of words that can be read in two ways."""

import re
import warnings

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore.cube._notation.scanner import scan
from puzzlecore.cube._notation.source import NotationError, Source, as_ascii
from puzzlecore.errors import InputError

MAX_WORDS = 1_000_000  # distinct ones

_CLOSING = r"[)\]]'?"  # a bracket that has no number of repeats yet
X3_OR_MORE = r"[xX]0*([3-9]|[1-9]\d+)"


class Words:
    """Word i of the text is ``spellings[numbers[i]]``, at ``starts[i]``.

    Commas outside all brackets only part the moves of a list, so they are left out.
    """

    def __init__(self, text: str) -> None:
        plain = as_ascii(text)
        numbers, starts = np.empty((2, len(plain)), np.uint32)
        count, distinct, glued = scan(plain, numbers, starts, MAX_WORDS)
        if len(distinct) > MAX_WORDS:
            raise InputError(f"these moves have more than {MAX_WORDS} distinct spellings")
        self.numbers, self.starts = numbers[:count], starts[:count]
        self.spellings = [spelling for spelling, _ in distinct]
        self.source = Source(text, [start for _, start in distinct], glued)
        self._commas = self._take_commas() if "," in self.spellings else starts[:0]

    def spelling(self, index: int) -> str:
        return self.spellings[int(self.numbers[index])]

    def error(self, index: int, problem: str) -> NotationError:
        return self.source.error(int(self.starts[index]), problem)

    def places_of(self, wanted: list[bool]) -> Array:
        """Return the indices of the words whose entry in `wanted`, one per spelling, is true."""
        return np.flatnonzero(np.array(wanted, bool)[self.numbers])

    def refuse_ambiguities(self) -> None:
        """Refuse what the notation reads in one way, and many people mean in another."""
        if len(self._commas):
            self._refuse_bare_commutator()
        if "(" in self.spellings or "[" in self.spellings:
            # A glance at the distinct words spares most texts the searches.
            distinct = " ".join(self.spellings)
            if re.search(r"[xX]\d", distinct):
                self._refuse_rotations_like_repeats()
            if re.search(r"\df", distinct):
                self._refuse_moves_like_counts()

    def _take_commas(self) -> Array:
        """Remove the commas that are outside all brackets, and return their offsets."""
        steps = [(word in ("(", "[")) - (word[0] in ")]") for word in self.spellings]
        depths = np.array(steps, np.int8)[self.numbers].cumsum(dtype=np.int32)
        taken = (self.numbers == self.spellings.index(",")) & (depths == 0)
        offsets: Array = self.starts[taken]
        self.numbers, self.starts = self.numbers[~taken], self.starts[~taken]
        return offsets

    def _refuse_bare_commutator(self) -> None:
        """Sheets of commutators often leave out the brackets, as in ``R U R', D``."""
        if len(self.numbers) > 2:
            inner = self._commas[(self.starts[0] < self._commas) & (self._commas < self.starts[-1])]
            if len(inner) == 1:
                raise self.source.error(
                    int(inner[0]),
                    "one comma among these moves is ambiguous: write [A, B] for a commutator, or "
                    "leave the comma out",
                )

    def _refuse_rotations_like_repeats(self) -> None:
        """``(R U) x3`` and ``R U (x3)`` often mean "3 times". Only x2 is in use as a rotation."""
        for first in self._find(_CLOSING, X3_OR_MORE) + self._find(r"\(", X3_OR_MORE, r"\)"):
            word = self.spelling(first + 1)
            rotation = ("x0", "x", "x2", "x'")[int(word[1:][-2:]) % 4]
            raise self.error(
                first + 1,
                f"{word} is ambiguous here: write (...){word[1:]} to repeat moves, or {rotation} "
                "to rotate the cube",
            )
        for first in self._find(r"[)\]]", "[xX]2")[:1]:
            line, column = self.source.place(int(self.starts[first + 1]))
            warnings.warn(
                f"line {line}, column {column}: {self.spelling(first + 1)} rotates the whole cube; "
                f"to repeat the group before it, write {self.spelling(first)}2",
                stacklevel=5,  # the caller of Algorithm
            )

    def _refuse_moves_like_counts(self) -> None:
        """A ``(2f)`` that ends a line may be the length of a solution that more moves follow."""
        for first in self._find(r"\(", r"\d+f", r"\)", ".+"):
            if re.search("[\r\n]", self.source.text[slice(*self.starts[first + 2 : first + 4])]):
                word = self.spelling(first + 1)
                raise self.error(
                    first,
                    f"({word}) is ambiguous at the end of a line: leave it out if it counts the "
                    f"moves, or write {word} without brackets for the move",
                )

    def _find(self, *patterns: str) -> list[int]:
        """List the indices from which words in a row match the patterns."""
        firsts = self.places_of([bool(re.fullmatch(patterns[0], word)) for word in self.spellings])
        firsts = firsts[firsts + len(patterns) <= len(self.numbers)]
        for step, pattern in enumerate(patterns[1:], 1):
            matches = np.array([bool(re.fullmatch(pattern, word)) for word in self.spellings])
            firsts = firsts[matches[self.numbers[firsts + step]]]
        return list(map(int, firsts))
