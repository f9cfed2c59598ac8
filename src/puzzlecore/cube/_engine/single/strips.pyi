from array import array

from puzzlecore._core.arguments import Array

def run_turns(
    memory: Array,
    offsets: Array,
    views: Array,
    turns: Array,
    tokens: Array,
    start: int,
    made: array[int],
) -> None: ...
def read_face(
    memory: Array, offsets: Array, views: Array, face: int, top: int, out: Array
) -> None: ...
def write_face(memory: Array, offsets: Array, views: Array, face: int, stickers: Array) -> None: ...
