"""Judge whether a sequence holds each of some words."""

import numpy as np

from puzzlecore._core.memory import require_memory
from puzzlecore.debruijn._symbols.word_list import WordList
from puzzlecore.debruijn._verifier.keys import BYTES_PER_KEY, keys_of
from puzzlecore.debruijn._verifier.symbols import Candidate
from puzzlecore.verdict import Verdict

_OTHER_SYMBOLS = (
    "it has none of the words' symbols: if it holds indices, give the alphabet (`alphabet=`)"
)


def judge(candidate: Candidate, words: WordList, linear: bool) -> Verdict:
    (count, n), k, length = words.rows.shape, len(candidate.letters), candidate.length
    require_memory(BYTES_PER_KEY * (length + count), f"looking for {count} words", "give fewer")
    values = candidate.values(0, length if linear else length + n - 1)
    if (indices := candidate.indices(values)) is None:
        return candidate.foreign_symbol(values, 0)

    # The words' symbols get the sequence's indices, or k if it lacks them.
    index_of = {label: index for index, label in enumerate(candidate.labels())}
    labels = map(candidate.label_of, words.names())
    translated = np.array([index_of.get(label, k) for label in labels], np.uint32)
    windows = max(0, len(indices) - n + 1)
    columns = (np.append(indices[i : i + windows], translated[words.rows[:, i]]) for i in range(n))
    keys = keys_of(columns, k + 1)
    missing = np.flatnonzero(~np.isin(keys[windows:], keys[:windows]))
    if not missing.size:
        return Verdict(True)
    word = words.spell(words.rows[missing[0]])
    shown = word.tolist() if isinstance(word, np.ndarray) else word
    others = len(np.unique(keys[windows:][missing])) - 1
    reason = f"the word {shown!r} is missing" + (f", and {others} more" if others else "")
    shares_no_symbol = (translated[words.rows] == k).all()
    return Verdict(False, reason, hint=_OTHER_SYMBOLS if shares_no_symbol else "")
