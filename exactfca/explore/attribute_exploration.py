"""All dependences among some laws of an implication, by attribute exploration."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import islice
from operator import call
from typing import Any, NamedTuple

from exactfca.algebra.implications import IMPLICATIONS
from exactfca.checker.verdicts import PROVED
from exactfca.claims.claim import Claim
from exactfca.errors import InternalError
from exactfca.explore.columns import Answer, Cases, Expert, Names
from exactfca.runtime.checkpoints import Checkpoint
from exactfca.runtime.units import map_units

# Questions are asked so many at a time, however many jobs there are: the result is then the same.
WAVE = 4

Set = frozenset[str]
Step = tuple[Set, Set]


class Dependence(NamedTuple):
    """The `premises` imply the `conclusions`. That follows from the `claims`.

    Each claim is proved, or else it is proved that its hypotheses cannot hold together.
    """

    premises: Names
    conclusions: Names
    claims: tuple[Claim, ...]


class Example(NamedTuple):
    """An implication as `explore` reads it, the `laws` that it obeys, and those that it `breaks`.

    A column in neither is not settled.
    """

    implication: str
    lattice: str
    laws: Names
    breaks: Names

    def refutes(self, premises: Iterable[str], conclusion: str) -> bool:
        return conclusion in self.breaks and {*premises} <= {*self.laws}


class Question(NamedTuple):
    """Neither proved nor refuted: whether the `premises` imply the `conclusion`."""

    premises: Names
    conclusion: str
    reason: str


class Exploration:
    """Ask whether each closed set of laws implies another law, until nothing is left to ask."""

    def __init__(
        self, expert: Expert, pool: Any, journal: Checkpoint | None, progress: Callable[[int], Any]
    ) -> None:
        self.expert, self.pool, self.journal, self.progress = expert, pool, journal, progress
        self.names = tuple(expert.columns)
        self.proved: dict[Step, Claim] = {}
        self.examples: list[Example] = []
        self.open: dict[tuple[Names, str], str] = {}
        self.asked = 0

    def run(self) -> tuple[list[Dependence], list[Example], list[Question]]:
        if isinstance(self.expert.domain, str):
            self._work({name: partial(self.expert.named, name) for name in IMPLICATIONS})
        while wave := list(islice(self._questions(), WAVE)):
            asked = [(self._fewest(premises), conclusion) for premises, conclusion in wave]
            answers = self._work({repr(q): partial(self.expert.answer, *q) for q in asked})
            for question, (premises, conclusion) in zip(wave, asked, strict=True):
                answer = answers[repr((premises, conclusion))]
                if answer["status"] == PROVED:
                    step = frozenset(premises), frozenset([conclusion])
                    cases = Cases(*answer["cases"])
                    self.proved[step] = self.expert.claim(premises, conclusion, cases)
                elif self._is_open(*question):
                    self.open[question] = answer.get("reason", "its example is not settled")
        self._cross_check()
        doubts = [Question(*q, reason) for q, reason in self.open.items() if self._is_open(*q)]
        rules = [self._dependence(*rule) for rule in smallest_basis(list(self.proved), self.names)]
        return rules, irredundant(self.examples), doubts

    def _work(self, units: dict[str, Callable[[], Answer]]) -> dict[str, Answer]:
        """The answers, from the checkpoint where it has them. Their examples are kept."""
        journal = self.journal
        answers = {key: journal[key][0] for key in units if journal and key in journal}
        new = [key for key in units if key not in answers]
        results: Iterator[Answer] = map_units(call, [units[key] for key in new], self.pool)
        for key, answer in zip(new, results, strict=True):
            answers[key] = answer
            if journal:
                journal.record(key, answer)
        self.asked += len(units)
        self.progress(self.asked)
        for found in filter(None, (answers[key].get("example") for key in units)):
            proved = closure(frozenset(filter(found["laws"].get, self.names)), self.proved)
            met = tuple(name for name in self.names if name in proved)
            broken = tuple(name for name in self.names if found["laws"][name] is False)
            self.examples.append(Example(found["implication"], found["lattice"], met, broken))
        return answers

    def _fewest(self, premises: Names) -> Names:
        """Without the theorems that follow from the rest. The laws stay, to serve as lemmas."""
        for name in reversed(premises):
            rest = tuple(other for other in premises if other != name)
            if not self.expert.columns[name].is_law and name in closure(
                frozenset(rest), self.proved
            ):
                premises = rest
        return premises

    def _questions(self) -> Iterator[tuple[Names, str]]:
        """One for each closed set of laws that leaves one, the smallest sets first."""
        laws_first = sorted(self.names, key=lambda name: not self.expert.columns[name].is_law)
        for premises in closed_sets(list(self.proved), self.names):
            unasked = (name for name in laws_first if (premises, name) not in self.open)
            if name := next((name for name in unasked if self._is_open(premises, name)), None):
                yield premises, name

    def _is_open(self, premises: Names, conclusion: str) -> bool:
        is_refuted = any(example.refutes(premises, conclusion) for example in self.examples)
        return not is_refuted and conclusion not in closure(frozenset(premises), self.proved)

    def _cross_check(self) -> None:
        for example in self.examples:
            if both := closure(frozenset(example.laws), self.proved) & {*example.breaks}:
                raise InternalError(f"{example.implication} both obeys and breaks {min(both)}")

    def _dependence(self, premises: Set, conclusions: Set) -> Dependence:
        steps = list(self.proved)
        for step in steps[::-1]:
            if conclusions <= closure(premises, [other for other in steps if other != step]):
                steps.remove(step)
        given, then = (
            tuple(n for n in self.names if n in side) for side in (premises, conclusions)
        )
        return Dependence(given, then, tuple(self.proved[step] for step in steps))


def closure(laws: Set, rules: Iterable[Step]) -> Set:
    """All that follows from some laws."""
    rules = list(rules)
    while new := {law for given, then in rules if given <= laws for law in then - laws}:
        laws |= new
    return laws


def closed_sets(rules: Sequence[Step], names: Names) -> Iterator[Names]:
    """By size, and then in the order of the names."""
    seen: set[Set] = set()
    waiting: list[tuple[int, list[int]]] = []

    def add(laws: Set) -> None:
        if (closed := closure(laws, rules)) not in seen:
            seen.add(closed)
            heappush(waiting, (len(closed), sorted(map(names.index, closed))))

    add(frozenset())
    while waiting:
        yield (laws := tuple(names[place] for place in heappop(waiting)[1]))
        for name in names:
            add(frozenset([*laws, name]))


def smallest_basis(rules: Sequence[Step], names: Names) -> list[Step]:
    """The Duquenne-Guigues basis, with each premise and conclusion cut down to what is new."""
    basis = [(given, closure(given, rules)) for given, _ in rules]
    for given, then in list(basis):
        basis.remove((given, then))
        if not then <= (saturated := closure(given, basis)):
            basis.append((saturated, then))
    short = []
    for full, then in basis:
        given, others = full, [rule for rule in basis if rule != (full, then)]
        for name in reversed(names):
            given = given - {name} if full <= closure(given - {name}, others) else given
        short.append((given, then - full))
    return sorted(short, key=lambda rule: (len(rule[0]), sorted(map(names.index, rule[0]))))


def irredundant(examples: Sequence[Example]) -> list[Example]:
    """Without those that witness no independence of their own. Earlier ones are preferred."""
    kept = list(examples)
    for place in reversed(range(len(kept))):
        example, others = kept[place], kept[:place] + kept[place + 1 :]
        if all(any(o.refutes(example.laws, law) for o in others) for law in example.breaks):
            del kept[place]
    return kept
