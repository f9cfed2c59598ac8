from puzzlecore._arguments import Array

def run_turns(
    memory: Array, offsets: Array, views: Array, turns: Array, tokens: Array, done: Array
) -> None: ...
def read_face(
    memory: Array, offsets: Array, views: Array, face: int, top: int, out: Array
) -> None: ...
def write_face(memory: Array, offsets: Array, views: Array, face: int, stickers: Array) -> None: ...
def permute_orbits(
    memory: Array,
    offsets: Array,
    views: Array,
    edges: Array,
    sources: Array,
    centres: Array,
    done: Array,
) -> None: ...
