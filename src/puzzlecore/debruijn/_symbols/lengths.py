"""How the length of a sequence and the length of its windows go together."""

from puzzlecore.errors import InputError

CUT_KIND = "de Bruijn cut cycle"  # in a store's recipe

_LONGEST_GUESSED = 43  # past the verifier's limit, even for two symbols


def misfit(length: int, k: int, n: int) -> float:
    """By what factor `length` misses that of B(k, n), cyclic or linear: 1.0 if it is either."""
    cyclic: int = k**n
    return min(max(length / right, right / length) for right in (cyclic, cyclic + n - 1))


def fits(length: int, k: int, n: int) -> bool:
    return length in (k**n, k**n + n - 1)


def likely_n(length: int, k: int) -> int:
    if k <= 1 or length == 0:  # any run of one symbol fits some n, but a file of zeros is a mistake
        return 1
    plausible = (n for n in range(1, _LONGEST_GUESSED + 1) if k ** (n - 1) <= length)
    return min(plausible, key=lambda n: misfit(length, k, n))


def least_n(length: int, k: int) -> int:
    """Return the least n for which k symbols have `length` different windows; 1 if k is 1."""
    n = 1
    while k > 1 and k**n < length:
        n += 1
    return n


def window_count(k: int, n: int, stutter: bool) -> int:
    """Count all windows, or without `stutter` those in which no symbol follows itself."""
    return int(k**n if stutter else k * (k - 1) ** (n - 1))


def check_constraints(k: int, n: int, repeats: int, stutter: bool) -> None:
    """Refuse a kind of sequence that cannot keep its symbols from following themselves."""
    if not stutter and k == 1:
        raise InputError("a lone symbol must follow itself: allow stutter, or add a symbol")
    if not stutter and n == 1 and repeats > 1:
        raise InputError(
            "windows of one symbol cannot keep it from following itself: "
            "allow stutter, or use n = 2"
        )
