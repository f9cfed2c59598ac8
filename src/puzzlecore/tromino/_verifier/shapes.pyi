from puzzlecore._core.arguments import Array

_Cell = tuple[int, int]
_Bounds = tuple[int, int, int, int]

def survey_labels(
    block: Array,
    label_size: int,
    part_bounds: _Bounds,
    outside: Array | None = None,
    elbows: Array | None = None,
) -> tuple[list[_Cell], _Cell | None]: ...
def survey_codes(block: Array, part_bounds: _Bounds) -> tuple[list[_Cell], _Cell | None]: ...
