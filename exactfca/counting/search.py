"""All the tables that meet some laws, found branch by branch in constant memory."""

from __future__ import annotations

import sys
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import combinations
from operator import itemgetter
from time import thread_time

from exactfca.algebra.lattices import FiniteLattice
from exactfca.counting import kernel
from exactfca.counting.constraints import Case, Constraints, Impossible, too_large
from exactfca.counting.merging import count_by_merging
from exactfca.counting.ordering import best_order, survivors
from exactfca.errors import InputError
from exactfca.logic.terms import Term
from exactfca.runtime.deadline import tick
from exactfca.runtime.machine_code import is_stored

WORD = 64
MAX_WORDS = 2**26
PYTHON_STEPS, NATIVE_STEPS = 100_000, 20_000_000
PYTHON_STEPS_A_SECOND = 10_000_000
SECONDS_TO_LOAD, SECONDS_TO_COMPILE = 0.08, 1.0
BRANCH_SECONDS, BRANCH_TABLES = 0.25, 2000
SECONDS_TO_SPLIT_AT_ONCE = 20
MOST_SIEVED = 6
# Most of a search lies under one of its levels, so a few would keep one core busy alone.
SPLIT_LEVELS = 8

# The values given so far; at each level down to the next, the values still to try; and the
# cell of each level.
Branch = Sequence[Sequence[int]]


@dataclass(frozen=True)
class TableProblem:
    """Tables on `lattice` for which each law of `hold` holds and each of `fail` fails.

    A law is a closed statement about one unknown implication. The tables are that
    implication's or, if `by_tnorm`, its t-norm's. Laws that use the other of the two need
    `hold` to make them adjoint, as the axioms of a t-norm do, and I1 to I5 on a chain.
    """

    lattice: FiniteLattice
    hold: tuple[Term, ...]
    fail: tuple[Term, ...] = ()
    by_tnorm: bool = False

    def explore(
        self, branch: Branch | None, listing: bool
    ) -> tuple[int, list[bytes], list[Branch]]:
        """Search a branch, or the whole tree, for a moment.

        Returns the number of tables found, the tables if `listing` (their indices, row after
        row), and the branches that are left, in order.
        """
        if self.is_impossible:
            return 0, [], []
        if branch is None and not listing and (count := _merged_count(self)) is not None:
            return count, [], []
        return _tree(self).explore(branch, listing)

    @property
    def is_impossible(self) -> bool:
        """Whether it is plain, without a search, that no table meets the laws."""
        return _constraints(self) is None

    def sieve(self) -> list[tuple[int, TableProblem]]:
        """Problems with signs, whose counts add up to this one's.

        Merging cannot see a law fail. So where it counts the tables that meet `hold`, those that
        meet a law of `fail` as well are taken away, by inclusion and exclusion.
        """
        if not 0 < len(self.fail) <= MOST_SIEVED or _merged_count(replace(self, fail=())) is None:
            return [(1, self)]
        return [
            ((-1) ** number, replace(self, hold=self.hold + met, fail=()))
            for number in range(len(self.fail) + 1)
            for met in combinations(self.fail, number)
        ]

    def count(self) -> int:
        return sum(found for found, _ in self._walk(listing=False))

    def tables(self) -> Iterator[bytes]:
        for _, tables in self._walk(listing=True):
            yield from tables

    def prepare(self, listing: bool) -> None:
        """Do now what every branch needs, so that forked workers inherit it."""
        if not self.is_impossible and (listing or _merged_count(self) is None):
            runner(kernel.search, _tree(self).seconds_in_python)

    def _walk(self, listing: bool) -> Iterator[tuple[int, list[bytes]]]:
        branches: list[Branch | None] = [None]
        while branches:
            found, tables, rest = self.explore(branches.pop(), listing)
            branches += reversed(rest)
            yield found, tables


@lru_cache(maxsize=2)
def _constraints(problem: TableProblem) -> Constraints | None:
    try:
        return Constraints(problem.lattice, problem.hold, problem.fail, problem.by_tnorm)
    except Impossible:
        return None


@lru_cache(maxsize=2)
def _merged_count(problem: TableProblem) -> int | None:
    constraints = _constraints(problem)
    return count_by_merging(constraints) if constraints else 0


@lru_cache(maxsize=4)
def _tree(problem: TableProblem) -> _Tree:
    constraints = _constraints(problem)
    assert constraints
    return _Tree(constraints)


class _Tree:
    """Constraints laid out as the arrays of the kernel."""

    def __init__(self, constraints: Constraints) -> None:
        size, domains = constraints.size, constraints.domains
        order, nodes = best_order(constraints)
        # The kernel needs a level even when the laws leave no choice.
        order = order or (0,)
        self.order = list(order)
        level_of = {cell: level for level, cell in enumerate(order)}
        endings: list[dict[int, list[Case]]] = [defaultdict(list) for _ in order]
        for nogood in constraints.nogoods:
            last = max(nogood, key=level_of.__getitem__)
            endings[level_of[last]][nogood[last]].append(nogood)

        cases: list[Case] = []
        forbids: list[int] = []
        in_use, starts = 0, [0]
        for block in [*endings, *({0: demand} for demand in constraints.demands)]:
            for values, group in block.items():
                words = -(-len(group) // WORD)
                in_use |= ((1 << len(group)) - 1) << len(cases)
                cases += group + [{}] * (words * WORD - len(group))
                forbids += [values] * words
            starts.append(len(forbids))
        words = len(forbids)
        if len(order) * size * words > MAX_WORDS:
            raise too_large(size)

        def row(bits: int) -> bytes:
            return bits.to_bytes(words * WORD // 8, sys.byteorder)

        table = survivors(cases, domains)
        self.survivors = array("q")
        for cell in order:
            self.survivors.frombytes(b"".join(row(table[cell].get(v, 0)) for v in range(size)))
        self.root = array("q", row(in_use))
        self.domains = array("q", [domains[cell] for cell in order])
        self.starts, self.forbids = array("q", starts), array("q", forbids)
        self.sizes = len(order), size, words, len(constraints.demands)
        self.seconds_in_python = nodes * (32 + words / 4) / PYTHON_STEPS_A_SECOND
        # A model's values, followed by all indices, hold every entry of its table.
        self.entries = itemgetter(
            *(
                level_of.get(owner, len(order) + domains[owner].bit_length() - 1)
                for owner in constraints.owners[: size**2]
            )
        )

    def explore(
        self, branch: Branch | None, listing: bool
    ) -> tuple[int, list[bytes], list[Branch]]:
        depth, size, words, _ = self.sizes
        given, options, order = branch or ([], [self.domains[0]], self.order)
        if order != self.order:
            raise InputError(
                "this census was begun by another build of exactfca, which fills the tables in "
                "another order; use the same build for the checkpoint and on every worker"
            )
        values, untried = (array("q", [*start, *[0] * depth]) for start in (given, options))
        alive = self.root + zeros(depth * words)
        models = zeros(BRANCH_TABLES * depth * listing)
        state = array("q", [len(given), 0, 0, *self.sizes])
        layout = self.survivors, self.domains, self.starts, self.forbids
        total, tables, indices = 0, [], bytes(range(size))
        # Other workers wait until the root of a large tree is split.
        is_awaited = branch is None and self.seconds_in_python > SECONDS_TO_SPLIT_AT_ONCE
        end = thread_time() + (0 if is_awaited else BRANCH_SECONDS)
        while True:
            tick()
            search, state[kernel.STEPS] = runner(kernel.search, self.seconds_in_python)
            if is_awaited:
                state[kernel.STEPS] = PYTHON_STEPS
            state[kernel.ROOM] = (BRANCH_TABLES - total) * listing
            found = search(state, values, untried, alive, *layout, models)
            total += found
            if listing:
                flat = bytes(models[: found * depth].tolist())
                rows = (flat[at : at + depth] + indices for at in range(0, len(flat), depth))
                tables += [bytes(self.entries(row)) for row in rows]
            level = state[kernel.LEVEL]
            if level < 0 or len(tables) == BRANCH_TABLES or thread_time() > end:
                rest = branches(values.tolist(), untried[: level + 1].tolist())
                return total, tables, [[*other, order] for other in rest]


def branches(values: list[int], untried: list[int]) -> list[Branch]:
    """What is left of a search: each open level near the root, and all below them together."""
    open_levels = [level for level, options in enumerate(untried) if options]
    rest: list[Branch] = []
    near_root = ([level] for level in reversed(open_levels[:SPLIT_LEVELS]))
    for levels in filter(None, (open_levels[SPLIT_LEVELS:], *near_root)):
        first, last = levels[0], levels[-1]
        rest.append([values[:last], [0] * first + untried[first : last + 1]])
    return rest


def zeros(count: int) -> array[int]:
    return array("q", bytes(8 * count))


_steps_in_python = 0


def _interpreted(search: Callable[..., int], state: array[int], *arrays: array[int]) -> int:
    global _steps_in_python
    found = search(state, *arrays)
    _steps_in_python += PYTHON_STEPS - state[kernel.STEPS]
    return found


def runner(
    search: Callable[..., int], seconds_expected: float = 0
) -> tuple[Callable[..., int], int]:
    """Python, until machine code pays for its start; and how many steps to take at a time."""
    seconds = seconds_expected + _steps_in_python / PYTHON_STEPS_A_SECOND
    if seconds > SECONDS_TO_LOAD:
        from exactfca.counting import native

        if (seconds > SECONDS_TO_COMPILE or _is_stored(search)) and (code := native.load(search)):
            return code, NATIVE_STEPS
    return partial(_interpreted, search), PYTHON_STEPS


_is_stored = cache(is_stored)
