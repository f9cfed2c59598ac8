from puzzlecore._core.arguments import Array

def permute_orbits(
    memory: Array,
    offsets: Array,
    views: Array,
    cuts: Array,
    sources: Array,
    centres: Array,
    done: Array,
) -> None: ...
