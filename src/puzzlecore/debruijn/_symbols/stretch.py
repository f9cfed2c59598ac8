"""What every kind of sequence provides, and any stretch of one as a lazy array."""

from typing import Any, Protocol

import numpy as np

from puzzlecore._core.arguments import Array
from puzzlecore._core.memory import allocating, require_memory
from puzzlecore._core.threads import thread_count
from puzzlecore.debruijn._symbols.alphabet import Alphabet
from puzzlecore.debruijn._symbols.blank_text import BlankText
from puzzlecore.errors import InputError
from puzzlecore.lazy import LazyArray

# Up to this many symbols, setting up a lazy array takes longer than writing them.
_SHORT = 4096
_TOO_LONG_ADVICE = "read a window, or save it"


class Cycle(Protocol):
    """A cycle of `length` indices below `k`."""

    k: int
    length: int

    def recipe(self) -> dict[str, Any]:
        """Return the JSON data by which a store knows this cycle."""

    def write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        """Fill `out` from `start` on, round the end, with ``letters[i]`` for each index i."""


class IndexedCycle(Cycle, Protocol):
    """A cycle in which no window of `n` occurs twice, and any can be found without a scan."""

    n: int

    def find(self, window: list[int]) -> int:
        """Return where a window of at most n valid indices first starts, or -1."""

    def find_many(self, windows: Array, threads: int) -> Array:
        """Return the position of each row of n valid indices, or 2**64 - 1 if it has none."""


class Stretch(LazyArray):
    """`length` symbols of a cycle from `start` on, round the end if need be, as `letters`."""

    def __init__(self, cycle: Cycle, start: int, length: int, letters: Array) -> None:
        self.cycle, self.start, self._letters = cycle, start, letters
        self.shape, self.dtype = (length,), letters.dtype

    def __str__(self) -> str:
        is_whole = self.start == 0 and self.shape[0] >= self.cycle.length
        return f"the sequence {self.cycle}" if is_whole else f"a stretch of {self.cycle}"

    def __setstate__(self, old: dict[str, Any]) -> None:
        from puzzlecore import _old_pickles  # only those have a state

        _old_pickles.restore_stretch(self, old)

    def _recipe(self) -> dict[str, Any]:
        return {**self.cycle.recipe(), "start": self.start}

    def _fill(self, out: Array, origin: list[int], streaming: bool) -> None:
        self.cycle.write(
            out, (self.start + origin[0]) % self.cycle.length, self._letters, streaming
        )


class _Text(Stretch):
    """A stretch that is written straight into a new str or bytes, in characters of its width."""

    def __init__(self, stretch: Stretch, alphabet: Alphabet) -> None:
        highest = int(alphabet.letters.max()) if isinstance(alphabet.symbols, str) else None
        cycle, start, (length,) = stretch.cycle, stretch.start, stretch.shape
        with allocating(length * stretch.dtype.itemsize, f"{stretch} as text", _TOO_LONG_ADVICE):
            self._blank = BlankText(length, highest)
        super().__init__(cycle, start, length, alphabet.letters.astype(f"u{self._blank.width}"))

    def written(self, workers: int) -> str | bytes:
        characters = np.frombuffer(memoryview(self._blank), self.dtype)
        self._read_solid(characters, (range(len(characters)),), workers, streaming=False)
        copied = characters.nbytes if self._blank.is_too_wide() else 0
        with allocating(copied, f"a copy of {self} as text", _TOO_LONG_ADVICE):
            return self._blank.finished()


def spelt_stretch(
    cycle: Cycle,
    alphabet: Alphabet,
    start: int,
    length: int,
    out: Array | None = None,
    threads: int | None = None,
) -> Any:
    """Return a stretch in the alphabet's own type: an array, a str, bytes or a list."""
    if length <= _SHORT and out is None and threads is None:
        out = np.empty(length, alphabet.letters.dtype)
        cycle.write(out, start, alphabet.letters, streaming=False)
        return alphabet.spell(out)
    stretch = Stretch(cycle, start, length, alphabet.letters)
    if isinstance(alphabet.symbols, int):
        return stretch.read(out=out, threads=threads)
    if out is not None:
        raise InputError("out needs an integer alphabet: text cannot be written in place")
    if alphabet.is_text and length > _SHORT:
        return _Text(stretch, alphabet).written(thread_count(threads))
    require_memory(length * alphabet.spelling_bytes, f"{stretch} as text", _TOO_LONG_ADVICE)
    return alphabet.spell(stretch.read(threads=threads))
