"""Check anybody's sequence or grid against the definition of its kind."""

from dataclasses import replace
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from puzzlecore._core.arguments import integer
from puzzlecore._core.memory import require_memory
from puzzlecore._core.threads import thread_count
from puzzlecore._core.words import counted
from puzzlecore._io.any_array import stored_content
from puzzlecore.debruijn._symbols.alphabet import MAX_N, Symbols
from puzzlecore.debruijn._symbols.blocks import TORUS_KIND, block_shape
from puzzlecore.debruijn._symbols.lengths import CUT_KIND, likely_n
from puzzlecore.debruijn._symbols.word_list import AnyWords, WordList
from puzzlecore.debruijn._verifier import faults, grids, holding, kinds
from puzzlecore.debruijn._verifier.hints import other_kind_hint, stray_symbol_hint
from puzzlecore.debruijn._verifier.kinds import Kind
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.debruijn.reading import SavedSequence
from puzzlecore.debruijn.sequence import DeBruijnSequence
from puzzlecore.debruijn.superstring import Superstring
from puzzlecore.debruijn.torus import Torus
from puzzlecore.errors import InputError
from puzzlecore.verdict import Verdict

__all__ = ["verify"]

_EMPTY = Verdict(False, "the sequence is empty")


def verify(
    sequence: ArrayLike | DeBruijnSequence[Any] | SavedSequence | Superstring[Any] | Torus,
    n: int | None = None,
    *,
    alphabet: Symbols | None = None,
    partial: bool = False,
    repeats: int = 1,
    stutter: bool = True,
    holds: AnyWords | None = None,
    block: tuple[int, int] | None = None,
    linear: bool | None = None,
    threads: int | None = None,
    one_based: bool = False,
) -> Verdict:
    """Check that every window of `n` symbols occurs exactly once, or what the options ask instead.

    Parameters
    ----------
    sequence : str, bytes, list, array, DeBruijnSequence, SavedSequence, Superstring or Torus
        Our own objects and stores bring their parameters with them.
    n : int, optional
        By default what a file says of itself, or else what best fits the length.
    alphabet : int, str, bytes or list of str, optional
        By default what a file says of itself, or else the symbols that occur.
    partial : bool
        Whether windows may be missing, so long as none repeats.
    repeats, stutter
        As for `sample`.
    holds : iterable of words, optional
        Check only that each of these words occurs, as in a result of `shortest`.
    block : tuple of int, optional
        Check a grid, an array or a list of rows, for every block of so many rows and columns.
    linear : bool, optional
        True if no window wraps round the end or the edges, and False if they do. By default the
        size decides; where it cannot, a `partial` one wraps unless it was read from FASTA, and one
        that `holds` words does not.
    threads : int, optional
        By default, as many as the process has cores.
    one_based : bool
        Whether messages count a grid's rows and columns from 1. `Verdict.where` never does.

    Returns
    -------
    Verdict
        If invalid, it names a window that is repeated or missing. Its `assumed` gives k, n and
        the form.

    Examples
    --------
    >>> verify("0001011100").assumed
    'k = 2, n = 3, linear'
    >>> print(verify("00011011"))
    invalid: the window '011' at position 5 has occurred before
    >>> print(verify("000111", 3, partial=True))
    valid
    >>> print(verify("GATTACA", holds=["TAC", "CAT"]))
    invalid: the word 'CAT' is missing
    >>> verify(["0001", "0010", "1011", "0111"], block=(2, 2)).assumed
    'k = 2, 2x2 blocks, wrapping'
    """
    own, workers = _claims_of(sequence), thread_count(threads)
    alphabet = own.alphabet if alphabet is None else alphabet
    block = own.block if block is None else block
    linear = own.linear if linear is None else bool(linear)
    n = None if n is None else integer(n, "n", 1, MAX_N)
    kind = Kind(bool(partial), integer(repeats, "repeats", 1), bool(stutter))
    if block is not None:
        if n is not None or holds is not None or kind != Kind(kind.partial):
            raise InputError("block does not go with n, repeats, stutter or holds: leave them out")
        block, base = block_shape(block), int(one_based)
        return _of_grid(own.symbols, block, alphabet, kind.partial, linear, workers, base)
    if one_based:
        raise InputError("one_based is for the cells of a grid: give `block=`, or leave it out")

    candidate = Candidate(own.symbols, alphabet, workers)
    if holds is not None:
        if kind != Kind():
            raise InputError("holds does not go with partial, repeats or stutter: leave them out")
        return _of_superstring(candidate, WordList(holds), n, linear is not False)
    if isinstance(sequence, Superstring):
        raise InputError("give the words that it should hold, as holds=")
    n = n or (None if own.n is None else integer(own.n, "n", 1, MAX_N))
    kind = kind._replace(partial=kind.partial or own.partial)
    if linear is None and kind.partial and own.is_fasta:
        linear = True
    length = candidate.length
    require_memory(length // 8, f"checking {length} windows", "use a larger machine")
    candidate.find_letters()
    if kind != Kind():
        if n is None and len(candidate.letters) == 1 < length:  # any run fits some n, or repeats
            return Verdict(False, "the sequence has only one symbol: if that is meant, give n")
        return _of_another_kind(candidate, n, linear, kind)
    verdict = _of_every_window(candidate, n, linear)
    if not verdict and alphabet is None and (hint := stray_symbol_hint(candidate)):
        return replace(verdict, hint=hint)
    return verdict


class _Claims(NamedTuple):
    """Some symbols, and whatever comes with them about what they are."""

    symbols: Any
    n: int | None = None
    alphabet: Symbols | None = None
    partial: bool = False
    block: Any = None
    linear: bool | None = None
    is_fasta: bool = False


def _claims_of(sequence: Any) -> _Claims:
    if isinstance(sequence, DeBruijnSequence):
        is_cut = sequence.length < sequence.k**sequence.n
        return _Claims(sequence.symbols, sequence.n, sequence.alphabet, is_cut, linear=False)
    if isinstance(sequence, Torus):
        return _Claims(sequence.cells, None, sequence.k, block=sequence.block, linear=sequence.flat)
    if isinstance(sequence, Superstring):
        return _Claims(sequence.sequence, linear=not sequence.cyclic)
    if isinstance(sequence, SavedSequence):
        return _claims_of(sequence.symbols)._replace(
            n=sequence.n, alphabet=sequence.alphabet, is_fasta=sequence.notes[:1] == ("FASTA",)
        )
    content = stored_content(sequence)
    claims = _Claims(sequence, content.get("n"), content.get("k"))
    if content.get("kind") == TORUS_KIND:
        is_whole = list(sequence.shape) == content.get("shape")
        return claims._replace(
            block=content.get("block"), linear=content.get("flat") or not is_whole
        )
    if content.get("kind") == CUT_KIND:
        length, saved = content.get("length", 0), sequence.shape[0]
        # A mere stretch of the cycle is not passed for it, unless the user says `partial`.
        return claims._replace(partial=saved >= length, linear=saved != length)
    return claims


def _of_every_window(candidate: Candidate, n: int | None, linear: bool | None) -> Verdict:
    k, length = len(candidate.letters), candidate.length
    n = likely_n(length, k) if n is None else n
    if linear is None:
        linear = _is_nearer_to_linear(length, k**n, n)
    verdict = faults.judge(candidate, n, linear) if length else _EMPTY
    hint = other_kind_hint(length, k, n)
    return replace(verdict, hint=hint, assumed=f"k = {k}, n = {n}, {_form(linear)}")


def _of_another_kind(
    candidate: Candidate, n: int | None, linear: bool | None, kind: Kind
) -> Verdict:
    k, length = len(candidate.letters), candidate.length
    if length == 0:
        return _EMPTY
    n = kind.likely_n(length, k, linear) if n is None else n
    may_be_linear = linear is None and kind.partial
    if linear is None:
        linear = not kind.partial and _is_nearer_to_linear(length, kind.windows(k, n), n)
    verdict = kinds.judge(candidate, n, linear, kind)
    if may_be_linear and verdict.where and verdict.where[0] > length - n >= 0:
        hint = "that window wraps round the end: if none should, say `linear=True`"
        verdict = replace(verdict, hint=hint)
    return replace(verdict, assumed=f"k = {k}, n = {n}, {_form(linear)}, {kind}")


def _of_superstring(candidate: Candidate, words: WordList, n: int | None, linear: bool) -> Verdict:
    count, length = words.rows.shape
    if n not in (None, length):
        raise InputError(f"the words have {counted(length, 'symbol')} each, but n is {n}")
    candidate.find_letters()
    verdict = holding.judge(candidate, words, linear) if candidate.length else _EMPTY
    return replace(verdict, assumed=f"{counted(count, 'word')} of {length}, {_form(linear)}")


def _of_grid(
    grid: Any,
    block: tuple[int, int],
    alphabet: Symbols | None,
    partial: bool,
    flat: bool | None,
    threads: int,
    base: int,
) -> Verdict:
    cells, shape = grids.flattened(grid)
    if 0 in shape:
        return Verdict(False, "the grid is empty")
    candidate = Candidate(cells, alphabet, threads)
    candidate.find_letters()
    if (k := len(candidate.letters)) == 1 and alphabet is None:  # a file of zeros is a mistake
        return Verdict(
            False, "the grid has only one symbol: if that is the alphabet, give `alphabet=1`"
        )
    if flat is None:
        flat = not partial and grids.seems_flat(shape, block, k)
    assumed = f"k = {k}, {block[0]}x{block[1]} blocks, {'flat' if flat else 'wrapping'}"
    verdict = grids.judge(candidate, shape, block, flat, partial, base)
    return replace(verdict, assumed=f"{assumed}, each at most once" if partial else assumed)


def _is_nearer_to_linear(length: int, windows: int, n: int) -> bool:
    return n > 1 and 2 * (length - windows) >= n


def _form(linear: bool) -> str:
    return "linear" if linear else "cyclic"
