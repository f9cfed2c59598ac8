"""Save a sequence that is in memory, in the formats in which a lazy one is saved."""

import hashlib
from collections.abc import Sized
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, integer, integer_array
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._formats.writing import is_fasta, save_stretch
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Alphabet, Symbols, Words, as_alphabet
from puzzlecore.debruijn._symbols.lengths import least_n
from puzzlecore.debruijn._symbols.stretch import Stretch
from puzzlecore.debruijn.checks import verify
from puzzlecore.debruijn.superstring import Superstring
from puzzlecore.errors import InputError

__all__ = ["write"]

_UNTITLED = "sequence"


def write(
    sequence: str | bytes | Words | list[int] | Array | Superstring[Any],
    path: PathLike,
    *,
    alphabet: Symbols | None = None,
    title: str = _UNTITLED,
    wrap: int | None = None,
    threads: int | None = None,
    overwrite: bool = False,
) -> None:
    """Save what `sample`, `generate` or `shortest` made, so that `read` can read it.

    Parameters
    ----------
    sequence : str, bytes, list of str, array of int or Superstring
        Integers are indices into the alphabet.
    path : str or path-like
        As for `DeBruijnSequence.save`: .txt, .fa, .npy, .zarr, or "-" for standard output.
    alphabet : int, str, bytes or list of str, optional
        By default the symbols that occur, sorted, or the integers up to the greatest.
    title : str
        The first line of a FASTA file.
    wrap : int, optional
        How many of the first symbols to write again at the end: n - 1 makes a cycle linear. That is
        the default in FASTA, whose readers do not wrap, for a cycle with every window once and for
        a cyclic `Superstring`. Nothing tells any other cycle from a linear string.
    threads : int, optional
        By default, as many as the process has cores.
    overwrite : bool
        Whether to replace a file that is there.

    Examples
    --------
    >>> write("GATTACA", "probe.fa", title="probe 1")
    >>> import pathlib
    >>> pathlib.Path("probe.fa").read_text()
    '>probe 1\\nGATTACA\\n'
    """
    if title != _UNTITLED and not is_fasta(path):
        raise InputError("only FASTA has a title: save to .fa, or give none")
    if isinstance(sequence, Superstring):
        if wrap is None:
            wrap = sequence.n - 1 if sequence.cyclic and is_fasta(path) else 0
        sequence = sequence.sequence
    if not isinstance(sequence, Sized):
        raise TypeError(f"a sequence is text, a list or an array, not {type(sequence).__name__}")
    if len(sequence) == 0:
        raise InputError("the sequence is empty")
    letters, indices = _indexed(sequence, None if alphabet is None else as_alphabet(alphabet))
    if wrap is None:
        wrap = _order_of(indices, letters.size, threads) - 1 if is_fasta(path) else 0
    if wrap := integer(wrap, "wrap", 0, MAX_N - 1):
        indices = np.append(indices, np.resize(indices[:wrap], wrap))
    stretch = Stretch(_Held(indices, letters.size), 0, len(indices), letters.indices)
    save_stretch(stretch, letters, path, title=title, threads=threads, overwrite=overwrite)


def _order_of(indices: Array, k: int, threads: int | None) -> int:
    """Return n if the indices are a de Bruijn cycle B(k, n), and otherwise 1."""
    n = least_n(len(indices), k)
    return n if len(indices) == k**n and verify(indices, n, alphabet=k, threads=threads) else 1


def _indexed(sequence: Any, alphabet: Alphabet | None) -> tuple[Alphabet, Array]:
    """Return the alphabet, and the sequence as indices into it."""
    if isinstance(sequence, str | bytes) or isinstance(sequence[0], str):
        alphabet = alphabet or _occurring(sequence)
        return alphabet, alphabet.indices_of(sequence)
    indices = integer_array(sequence, "the sequence")
    if indices.ndim != 1:
        raise InputError(f"a sequence is one row of symbols, not of shape {indices.shape}")
    alphabet = alphabet or as_alphabet(max(0, int(indices.max())) + 1)
    alphabet.check_indices(indices)
    return alphabet, np.ascontiguousarray(indices, alphabet.indices.dtype)


def _occurring(sequence: Any) -> Alphabet:
    if isinstance(sequence, bytes):
        return as_alphabet(bytes(sorted(set(sequence))))
    symbols = sorted(set(sequence), key=str)  # what is not a str is refused in a moment
    return as_alphabet("".join(symbols) if isinstance(sequence, str) else symbols)


class _Held:
    """The `Cycle` of stretch.py for indices in memory. No formula names it, so its hash does."""

    def __init__(self, indices: Array, k: int) -> None:
        self._indices, self.k, self.length = indices, k, len(indices)

    def __str__(self) -> str:
        return f"of {self.length} symbols"

    def recipe(self) -> dict[str, Any]:
        digest = hashlib.sha256(self._indices.data).hexdigest()
        return {"kind": "listed symbols", "k": self.k, "sha256": digest}

    def write(self, out: Array, start: int, letters: Array, streaming: bool) -> None:
        out[:] = letters[self._indices[start : start + len(out)]]
