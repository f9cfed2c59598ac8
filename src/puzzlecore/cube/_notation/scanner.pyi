from puzzlecore._core.arguments import Array

def scan(
    text: bytes, numbers: Array, starts: Array, most_words: int
) -> tuple[int, list[tuple[str, int]], int]: ...
