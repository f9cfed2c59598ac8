from puzzlecore._core.arguments import Array

def list_columns(marks: Array, counts: Array) -> Array: ...
def mark_neighbours(
    links: Array,
    extra_flips: Array,
    next_values: Array,
    undo_symmetry: Array,
    undo_move: Array,
    starts: Array,
    columns: Array,
    marks: Array,
) -> None: ...
def record(marks: Array, seen: Array, entries: Array, entry_bits: int, change: int) -> None: ...
