"""Old pickles of sprite strips name ``puzzlecore.debruijn._alphabet.Alphabet``."""


class Alphabet:
    """Holds the old attributes."""
