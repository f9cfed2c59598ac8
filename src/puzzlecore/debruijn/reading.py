"""Read anybody's sequence from a file, and say how it was understood."""

from dataclasses import dataclass

from puzzlecore import storage
from puzzlecore._core.arguments import Array, integer
from puzzlecore._io.decoding import read_text
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._alphabet import MAX_N, Symbols, as_alphabet
from puzzlecore.debruijn._formats.sequence_text import parse_sequence
from puzzlecore.debruijn._formats.tokens import ADVICE
from puzzlecore.storage import StoredArray
from puzzlecore.storage.files import is_stored

__all__ = ["SavedSequence", "read"]

MAX_BYTES = 2 << 30


@dataclass(frozen=True, eq=False)
class SavedSequence:
    """A sequence that `read` found in a file. Pass it to `verify`.

    Attributes
    ----------
    symbols : str, numpy.ndarray or StoredArray
        Characters; numbers or words; or an array that is still on disk.
    notes : tuple of str
        The format that was recognised, and then whatever was skipped.
    n : int or None
        The length of a window, if it was given or the file states it.
    alphabet : int, str, bytes or None
        The alphabet, if it was given or the file records it.
    """

    symbols: str | Array | StoredArray
    notes: tuple[str, ...]
    n: int | None = None
    alphabet: Symbols | None = None


def read(
    path: PathLike, *, alphabet: Symbols | None = None, n: int | None = None, strict: bool = False
) -> SavedSequence:
    """Read a sequence from text, a .npy file or a Zarr store, as ``debruijn verify`` does.

    Parameters
    ----------
    path : str or path-like
        The file, or "-" for standard input.
    alphabet : int, str or bytes, optional
        With letters, each character of the text is a symbol, even a space or a comma among them.
    n : int, optional
        The length of a window. It overrules what the file states, and with 1, admits a lone word.
    strict : bool
        Whether to refuse a file with anything in it that would be skipped.

    Returns
    -------
    SavedSequence

    Raises
    ------
    InputError
        If the file holds no sequence, is unclear, or says that it holds another one.

    Examples
    --------
    >>> import pathlib
    >>> _ = pathlib.Path("answer.txt").write_text("Sequence: 00010111\\nLength: 8\\n")
    >>> saved = read("answer.txt")
    >>> saved.symbols, saved.notes[1:]
    ('00010111', ('line 2 skipped as text', 'a label on line 1 skipped'))
    """
    n = None if n is None else integer(n, "n", 1, MAX_N)
    alphabet = None if alphabet is None else as_alphabet(alphabet).symbols
    if is_stored(path):
        stored = storage.load(path)
        n, alphabet = n or stored.content.get("n"), alphabet or stored.content.get("k")
        return SavedSequence(stored, (str(stored.dtype),), n, alphabet)
    letters = alphabet.decode("latin-1") if isinstance(alphabet, bytes) else alphabet
    text = read_text(path, MAX_BYTES, ADVICE)
    symbols, notes, n = parse_sequence(text, letters, n, strict)
    return SavedSequence(symbols, tuple(notes), n, alphabet)
