from puzzlecore._core.arguments import Array

MAX_ALG_LENGTH: int
AFTER_TURN: int
BEFORE_TURN: int
ANYWHERE: int
AT_THE_END: int
BUCKETS: int

class Library:
    def __init__(
        self,
        is_wings: bool,
        turn_tables: Array,
        algs: Array,
        tables: Array,
        bucket_starts: Array,
        estimates: Array,
    ) -> None: ...
