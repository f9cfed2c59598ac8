"""The record of what a reader left out of a file, so that nothing is dropped in silence."""

from puzzlecore.errors import InputError

_MOST_SPANS = 3  # of line numbers, in one note


class Skipped:
    """Lines that were skipped, by what they were taken for. Under `strict`, none may be."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self._lines: dict[str, list[int]] = {}
        self._others: list[str] = []

    def line(self, number: int, taken_for: str) -> None:
        """Record that a line, numbered from 1, was skipped."""
        self._refuse_if_strict(f"line {number} looks like {taken_for}")
        self._lines.setdefault(taken_for, []).append(number)

    def part(self, what: str) -> None:
        """Record that something other than a whole line was skipped."""
        self._refuse_if_strict(f"the file has {what}")
        self._others.append(f"{what} skipped")

    def notes(self) -> list[str]:
        """Return a short note for each kind of thing that was skipped, however much there was."""
        lines = [
            f"{_spans(sorted(numbers))} skipped as {kind}" for kind, numbers in self._lines.items()
        ]
        return lines + self._others

    def _refuse_if_strict(self, problem: str) -> None:
        if self.strict:
            raise InputError(f"{problem}, and `strict=True` skips nothing")


def _spans(numbers: list[int]) -> str:
    """Write sorted line numbers briefly.

    >>> _spans([4]), _spans([1, 2, 3, 7, 9, 11, 12])
    ('line 4', 'lines 1-3, 7, 9 and 2 more')
    """
    spans: list[list[int]] = []
    for index, number in enumerate(numbers):
        if spans and number <= spans[-1][1] + 1:
            spans[-1][1] = number
        elif len(spans) < _MOST_SPANS:
            spans.append([number, number])
        else:
            return f"{_spans(numbers[:index])} and {len(numbers) - index:,} more"
    listed = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)
    return f"line {listed}" if numbers[0] == numbers[-1] else f"lines {listed}"
