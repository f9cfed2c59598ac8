"""Read anybody's sequence, grid or list of words from a file."""

from dataclasses import dataclass
from pathlib import Path

from puzzlecore import storage
from puzzlecore._core.arguments import Array, integer
from puzzlecore._core.memory import require_memory
from puzzlecore._io.decoding import read_text
from puzzlecore._io.files import PathLike, refuse_url
from puzzlecore._io.text.passage import Passage, refuse_lines
from puzzlecore.debruijn._formats.grid_reading import parse_grid, read_picture
from puzzlecore.debruijn._formats.sequence_text import parse_sequence
from puzzlecore.debruijn._formats.word_text import parse_words
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Symbols, Words, as_alphabet
from puzzlecore.errors import InputError
from puzzlecore.storage import StoredArray
from puzzlecore.storage.files import is_stored

__all__ = ["SavedSequence", "read", "read_words"]

MAX_BYTES = 2 << 30

_COPIES_OF_WORDS = 16  # a short string takes several times its length


@dataclass(frozen=True, eq=False)
class SavedSequence:
    """A sequence that `read` found in a file. Pass it to `verify`.

    Attributes
    ----------
    symbols : str, list of str, numpy.ndarray or StoredArray
        Characters, or a grid's rows of them; numbers or words; or an array that is still on disk.
    notes : tuple of str
        The format that was recognised, and then whatever was skipped.
    n : int or None
        The length of a window, if it was given or the file states it.
    alphabet : int, str, bytes, tuple of str or None
        The alphabet, if it was given or the file records it.
    """

    symbols: str | list[str] | Array | StoredArray
    notes: tuple[str, ...]
    n: int | None = None
    alphabet: Symbols | None = None


def read(
    path: PathLike,
    *,
    alphabet: Symbols | None = None,
    n: int | None = None,
    lines: tuple[int, int] | None = None,
    strict: bool = False,
    grid: bool = False,
) -> SavedSequence:
    """Read a sequence from text, a .npy file or a Zarr store, as ``debruijn verify`` does.

    Parameters
    ----------
    path : str or path-like
        The file, or "-" for standard input.
    alphabet : int, str, bytes or list of str, optional
        With letters, each character of the text is a symbol, even a space or a comma among them.
    n : int, optional
        The length of a window. It overrules what the file states, and with 1, admits a lone word.
    lines : (int, int), optional
        The first and the last line to read, from 1. They settle a file that is unclear.
    strict : bool
        Whether to refuse a file with anything in it that would be skipped.
    grid : bool
        Whether the file holds rows, for ``verify(..., block=)``. It may then be a .png too.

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
        refuse_lines(path, lines)
        stored = storage.load(path)
        n, alphabet = n or stored.content.get("n"), alphabet or stored.content.get("k")
        return SavedSequence(stored, (str(stored.dtype),), n, alphabet)
    symbols: str | list[str] | Array
    if grid and Path(path).suffix.lower() == ".png":
        refuse_url(path)
        refuse_lines(path, lines)
        symbols, notes = read_picture(path)
    elif grid:
        symbols, notes = parse_grid(Passage.read(path, "grid", MAX_BYTES, lines, strict), alphabet)
    else:
        passage = Passage.read(path, "sequence", MAX_BYTES, lines, strict)
        symbols, notes, n = parse_sequence(passage, alphabet, n)
    return SavedSequence(symbols, tuple(notes), n, alphabet)


def read_words(
    path: PathLike, *, alphabet: str | Words | None = None
) -> list[str] | list[list[str]]:
    """Read words of one length from text, for `shortest`, ``holds=`` or ``rows=``.

    They may be one to a line, all on one line, a JSON list or FASTA records. Nothing is skipped.

    Parameters
    ----------
    path : str or path-like
        The file, or "-" for standard input.
    alphabet : str or list of str, optional
        Letters that would otherwise be layout, such as a space, are then symbols. With a list,
        each line is read as some of its words.

    Returns
    -------
    list of str, or list of list of str

    Raises
    ------
    InputError
        If there are none, or their lengths differ. It names the line.

    Examples
    --------
    >>> _ = Path("rows.csv").write_text("X,O,-\\nX,X,O\\n")
    >>> read_words("rows.csv")
    ['XO-', 'XXO']
    """
    symbols = None if alphabet is None else as_alphabet(alphabet).symbols
    if is_stored(path):
        raise InputError(f"{path} is not text: words are read from a text file, one on each line")
    text = read_text(path, MAX_BYTES, "give fewer words")
    require_memory(_COPIES_OF_WORDS * len(text), "reading these words", "give fewer")
    return parse_words(text, symbols)
