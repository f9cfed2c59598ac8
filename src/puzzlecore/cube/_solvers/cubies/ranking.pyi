from enum import IntEnum

from puzzlecore._core.arguments import Array

class Aspect(IntEnum):
    TWIST = 0
    FLIP = 1
    UD_SLICE = 2
    CORNER_PERM = 3
    EDGE_PERM = 4
    SLICE_PERM = 5

def examples(aspect: Aspect, generators: Array, size: int) -> Array: ...
def tabulate(aspect: Aspect, before: Array, cubes: Array, after: Array) -> Array: ...
