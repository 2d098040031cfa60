"""Iterative deepening within a budget of steps, with a memory of what has failed."""

import math
from collections.abc import Callable, Hashable
from itertools import count
from typing import TypeVar

from exactfca.runtime import deadline

Found = TypeVar("Found")
MAX_DEPTH = 40


class _Spent(Exception):
    pass


class Deepening:
    """The budget of a search. `cuts` counts the times that the depth ran out: a failure without
    one is final."""

    def __init__(self, budget: int) -> None:
        self.budget, self.cuts = budget, 0
        self._failed: dict[Hashable, float] = {}

    def deepen(self, search: Callable[[int], Found | None]) -> Found | None:
        for depth in count():
            cuts = self.cuts
            try:
                found = search(depth)
            except _Spent:
                return None
            if found is not None or self.cuts == cuts or depth == MAX_DEPTH:
                return found
        return None

    def allows(self, depth: int, cost: int = 1) -> bool:
        self.cuts += depth < cost
        return depth >= cost

    def spend(self) -> None:
        self.budget -= 1
        if self.budget < 0:
            raise _Spent
        deadline.tick()

    def enter(self, goal: Hashable, depth: int) -> int | None:
        """None if the goal is known to fail at this depth; else a mark to give to `fail`."""
        self.spend()
        if self._failed.get(goal, -1) < depth:
            return self.cuts
        self.cuts += self._failed[goal] < math.inf
        return None

    def fail(self, goal: Hashable, depth: int, mark: int) -> None:
        self._failed[goal] = depth if self.cuts > mark else math.inf
