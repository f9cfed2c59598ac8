"""What a case is made of: two expressions, each of which can be both run and shown."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple


class Expression:
    """A computation that is put off. `source` is Python that does what `run` does.

    Attributes, calls, indexing and a few operators make a larger expression of it.

    >>> remainder = named(sum)([3, 4], start=1) % 5
    >>> remainder.source, remainder.run()
    ('sum([3, 4], start=1) % 5', 3)
    """

    def __init__(self, source: str, run: Callable[[], Any], is_infix: bool = False) -> None:
        self.source, self.run = source, run
        self._as_operand = f"({source})" if is_infix else source

    def __getattr__(self, name: str) -> "Expression":
        return Expression(f"{self._as_operand}.{name}", lambda: getattr(self.run(), name))

    def __getitem__(self, key: object) -> "Expression":
        return Expression(f"{self._as_operand}[{key!r}]", lambda: self.run()[key])

    def __call__(self, *arguments: object, **options: object) -> "Expression":
        given = [_lifted(argument) for argument in arguments]
        shown = [argument.source for argument in given]
        by_name = {name: _lifted(option) for name, option in options.items()}
        shown += [f"{name}={option.source}" for name, option in by_name.items()]
        return Expression(
            f"{self._as_operand}({', '.join(shown)})",
            lambda: self.run()(
                *[argument.run() for argument in given],
                **{name: option.run() for name, option in by_name.items()},
            ),
        )

    def __mod__(self, other: object) -> "Expression":
        return self._infix("%", operator.mod, _lifted(other))

    def __mul__(self, other: object) -> "Expression":
        return self._infix("*", operator.mul, _lifted(other))

    def __gt__(self, other: object) -> "Expression":
        return self._infix(">", operator.gt, _lifted(other))

    def _infix(self, sign: str, apply: Callable[..., Any], other: "Expression") -> "Expression":
        source = f"{self._as_operand} {sign} {other._as_operand}"
        return Expression(source, lambda: apply(self.run(), other.run()), is_infix=True)


class Case(NamedTuple):
    kernel: Expression
    reference: Expression


def named(thing: Any) -> Expression:
    """Return the expression for a family or a built-in, by the name that a user has for it."""
    return Expression(thing.__name__.removeprefix("puzzlecore."), lambda: thing)


def _lifted(value: object) -> Expression:
    return value if isinstance(value, Expression) else Expression(repr(value), lambda: value)
