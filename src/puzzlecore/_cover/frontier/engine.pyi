from puzzlecore._core.arguments import Array
from puzzlecore._core.progress import Advance
from puzzlecore._cover.frontier.decomposition import Decomposition
from puzzlecore._cover.quotas import Tallies

class Frontier:
    work: float
    estimates: Array
    def __init__(
        self,
        plan: Decomposition,
        memory: float,
        tallies: Tallies | None = None,
        advance: Advance | None = None,
    ) -> None: ...
    def cheapest(self, costs: Array, budgets: Array) -> tuple[Array, Array]: ...
    def sample(self, seed: int, budgets: Array) -> tuple[Array, Array]: ...
    def count(self, component: int, budget: float) -> int | None: ...
    def obstacle(self) -> list[int]: ...
