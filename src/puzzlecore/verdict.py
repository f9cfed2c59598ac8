"""The answer of a check."""

from dataclasses import dataclass

__all__ = ["Verdict"]


@dataclass(frozen=True)
class Verdict:
    """Truthy when the check passed; otherwise ``reason`` names the first fault.

    ``where`` is the index of that fault, if it has one place: ``(row, col)`` on a board,
    ``(position,)`` in a sequence.

    >>> verdict = Verdict(False, "a piece is missing")
    >>> bool(verdict), str(verdict)
    (False, 'invalid: a piece is missing')
    """

    valid: bool
    reason: str = ""
    where: tuple[int, ...] | None = None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return "valid" if self.valid else f"invalid: {self.reason}"
