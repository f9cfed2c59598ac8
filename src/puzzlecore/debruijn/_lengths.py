"""Which window length a sequence's own length points to."""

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
