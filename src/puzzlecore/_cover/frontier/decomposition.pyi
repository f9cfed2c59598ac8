from puzzlecore._core.arguments import Array

def components_of(cell_count: int, placements: Array) -> Array: ...

class EliminationTree:
    estimates: Array
    def __init__(self, placements: Array, components: Array, order: Array) -> None: ...

class Decomposition:
    placement_count: int
    state_bits: int
    components: Array
    estimates: Array
    def __init__(self, tree: EliminationTree) -> None: ...
