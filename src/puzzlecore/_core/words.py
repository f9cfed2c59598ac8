"""Numbers, sizes and nouns as messages write them."""

_LONGEST_SPELT_BITS = 128
_LONGEST_QUOTE = 24


def spell(number: int) -> str:
    """Write a number for a message, even one too long for `str`."""
    if number.bit_length() <= _LONGEST_SPELT_BITS:
        return str(number)
    sign = "-" if number < 0 else ""
    return f"about {sign}2^{number.bit_length() - 1}"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun.

    >>> counted(1, "cell"), counted(3, "cell")
    ('1 cell', '3 cells')
    """
    return f"{spell(count)} {noun}{'' if count == 1 else 's'}"


def with_article(phrase: str) -> str:
    """Put "a" or "an" before a phrase that starts with a number, by how the number is said.

    >>> [with_article(size) for size in ("8x8", "18x2", "180x2", "11000x2")]
    ['an 8x8', 'an 18x2', 'a 180x2', 'an 11000x2']
    """
    digits = len(phrase) - len(phrase.lstrip("0123456789"))
    leading_group = phrase[: digits % 3 or 3]  # the 11 of 11,000
    said_with_a_vowel = leading_group.startswith("8") or leading_group in ("11", "18")
    return f"{'an' if said_with_a_vowel else 'a'} {phrase}"


def quoted(text: str) -> str:
    """Quote a piece of a user's file, cut short if it is long, with control characters escaped."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def format_bytes(count: int) -> str:
    """Write a size as people read it.

    >>> format_bytes(8 << 40), format_bytes(22 << 30), format_bytes(54)
    ('8.0 TiB', '22 GiB', '54 bytes')
    """
    units = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]
    power = (count.bit_length() - 1) // 10
    if not 1 <= power <= len(units):
        return counted(count, "byte")
    size = count / 1024**power
    decimals = 1 if size < 10 else 0
    return f"{size:.{decimals}f} {units[power - 1]}"
