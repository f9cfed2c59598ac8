from collections.abc import Sequence

from puzzlecore._core.arguments import Array

def generate(
    out: Array, letters: Array, necklace: Sequence[int], skip: int, streaming: bool
) -> None: ...
def next_lyndon_words(word: Array, top: int, out: Array) -> int: ...
