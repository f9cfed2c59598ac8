"""Cut an array into chunks, and number them in reading order."""

import math
from dataclasses import dataclass

from puzzlecore._core.slicing import divide_up


@dataclass(frozen=True)
class Grid:
    shape: tuple[int, ...]
    chunk: tuple[int, ...]

    @classmethod
    def of(cls, shape: tuple[int, ...], cells: int, most_chunks: float = math.inf) -> "Grid":
        """Choose squarish chunks of at most `cells`, or as many more as `most_chunks` demands."""
        grid = cls(shape, (1,) * len(shape))
        while grid.count > 1:  # double the shortest side that can still grow
            has_room = 2 * math.prod(grid.chunk) <= cells
            if not has_room and grid.count <= most_chunks:
                break
            chunk = list(grid.chunk)
            growable = [axis for axis in reversed(range(len(shape))) if chunk[axis] < shape[axis]]
            axis = min(growable, key=chunk.__getitem__)
            chunk[axis] = min(2 * chunk[axis], shape[axis])
            grid = cls(shape, tuple(chunk))
        return grid

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(
            divide_up(size, side) for size, side in zip(self.shape, self.chunk, strict=True)
        )

    @property
    def count(self) -> int:
        return math.prod(self.counts)

    def place(self, number: int) -> tuple[int, ...]:
        """Return a chunk's index along each axis."""
        place: list[int] = []
        for count in reversed(self.counts):
            number, index = divmod(number, count)
            place.insert(0, index)
        return tuple(place)

    def window(self, number: int) -> tuple[slice, ...]:
        return tuple(
            slice(index * side, min((index + 1) * side, size))
            for index, side, size in zip(self.place(number), self.chunk, self.shape, strict=True)
        )
