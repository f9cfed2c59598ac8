from puzzlecore._core.arguments import Array

def follow(
    draws: Array, successors: Array, counts: Array, depth: int, made: int, last: int
) -> None: ...
