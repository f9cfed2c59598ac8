from puzzlecore._core.arguments import Array

def read_cubes(
    states: Array,
    places: Array,
    anchors: Array,
    faces_by_anchors: Array,
    stickers_by_faces: Array,
    cubes: Array,
) -> int | None: ...
def all_solved_by(states: Array, gathers: Array, solutions: Array, lengths: Array) -> bool: ...
