"""Save a sequence that is in memory, in the formats in which a lazy one is saved."""

import hashlib
from collections.abc import Sized
from typing import Any

import numpy as np

from puzzlecore._core.arguments import Array, first_outside, integer_array
from puzzlecore._io.files import PathLike
from puzzlecore.debruijn._formats.writing import save_stretch
from puzzlecore.debruijn._symbols.alphabet import Alphabet, Symbols, Words, as_alphabet
from puzzlecore.debruijn._symbols.stretch import Stretch
from puzzlecore.errors import InputError

__all__ = ["write"]


def write(
    sequence: str | bytes | Words | list[int] | Array,
    path: PathLike,
    *,
    alphabet: Symbols | None = None,
    title: str = "sequence",
    overwrite: bool = False,
) -> None:
    """Save what `sample`, `generate` or `shortest` made, so that `read` can read it.

    Parameters
    ----------
    sequence : str, bytes, list of str or array of int
        Integers are indices into the alphabet.
    path : str or path-like
        As for `DeBruijnSequence.save`: .txt, .fa, .npy, .zarr, or "-" for standard output.
    alphabet : int, str, bytes or list of str, optional
        By default the symbols that occur, sorted, or the integers up to the greatest.
    title : str
        The first line of a FASTA file.
    overwrite : bool
        Whether to replace a file that is there.

    Examples
    --------
    >>> write("GATTACA", "probe.fa", title="probe 1")
    >>> import pathlib
    >>> pathlib.Path("probe.fa").read_text()
    '>probe 1\\nGATTACA\\n'
    """
    if not isinstance(sequence, Sized):
        raise TypeError(f"a sequence is text, a list or an array, not {type(sequence).__name__}")
    if len(sequence) == 0:
        raise InputError("the sequence is empty")
    letters, indices = _indexed(sequence, None if alphabet is None else as_alphabet(alphabet))
    stretch = Stretch(_Held(indices, letters.size), 0, len(indices), letters.indices)
    save_stretch(stretch, letters, path, title=title, overwrite=overwrite)


def _indexed(sequence: Any, alphabet: Alphabet | None) -> tuple[Alphabet, Array]:
    """Return the alphabet, and the sequence as indices into it."""
    if isinstance(sequence, str | bytes) or isinstance(sequence[0], str):
        alphabet = alphabet or _occurring(sequence)
        return alphabet, alphabet.indices_of(sequence)
    indices = integer_array(sequence, "the sequence")
    if indices.ndim != 1:
        raise InputError(f"a sequence is one row of symbols, not of shape {indices.shape}")
    alphabet = alphabet or as_alphabet(max(0, int(indices.max())) + 1)
    if (bad := first_outside(indices, alphabet.size)) is not None:
        raise InputError(
            f"symbol {bad} is not in the alphabet: indices run from 0 to {alphabet.size - 1}"
        )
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
