"""The answer of a check."""

from dataclasses import dataclass, field

__all__ = ["Verdict"]


@dataclass(frozen=True)
class Verdict:
    """The answer of a check, truthy when it passed.

    Attributes
    ----------
    valid : bool
        Whether the check passed.
    reason : str
        The first fault, if there is one.
    where : tuple of int or None
        The index of that fault, if it has one place: ``(row, col)`` on a board, and
        ``(position,)`` in a sequence.
    hint : str
        If the fault probably comes from misreading the input, how to read it instead.
    assumed : str
        What the check took the input to be where it had a choice, such as a sequence's n.

    Examples
    --------
    >>> verdict = Verdict(False, "a piece is missing")
    >>> bool(verdict), str(verdict)
    (False, 'invalid: a piece is missing')
    """

    valid: bool
    reason: str = ""
    where: tuple[int, ...] | None = None
    hint: str = field(default="", kw_only=True, repr=False, compare=False)
    assumed: str = field(default="", kw_only=True, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.valid:
            return "valid"
        return f"invalid: {self.reason}" + (f"\nhint: {self.hint}" if self.hint else "")
