"""A goal about unknown operators on a chain, by the chase, with what [0,1] adds to their laws."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from typing import NamedTuple

from exactfca import kernel
from exactfca.claims import structures
from exactfca.kernel import Fact, heads
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import interval, lemmas
from exactfca.prover.continuities import Continuities, Prove
from exactfca.prover.derived import conjuncts, use
from exactfca.prover.interval import Curve
from exactfca.prover.theory import Theory

_OF_FORMULAS = (
    *(structures.swaps_ends, structures.fixes_ends),
    *(lemmas.involution, structures.strictly_increasing),
)


class Reach(NamedTuple):
    """How far one chase goes, and with which laws of [0,1]: the more it has, the less deep it gets.

    If it finds no contradiction, a solver has `seconds` for the instances that it took.
    """

    rounds: int
    room: int
    seconds: float = 0
    laws: tuple[interval.Laws, ...] = (interval.values_between_ends,)


def portfolio(rounds: int, room: int, seconds: float) -> list[Reach]:
    """One reach for each kind of argument on [0,1]."""
    ends, density = interval.values_between_ends, interval.density
    kinds: list[tuple[interval.Laws, ...]] = [
        (ends,),
        (interval.extreme_solutions,),
        (),
        (ends, interval.values_inside, density),
        (interval.neighbourhoods, density),
    ]
    return [Reach(rounds, room, seconds, laws) for laws in kinds]


def is_about_operators(goal: Term, theory: Theory) -> bool:
    """Whether it is about laws on a chain, with no sets, and not about given formulas alone."""
    parts = list(terms.subterms(goal, *theory.assumed))
    has_laws = any(part.op in (*terms.BINDERS, Op.CONTINUOUS) for part in parts)
    leaves = {part.op for part in parts if part.sort.is_operator and not part.args}
    is_about_order = goal.op in (Op.CONTINUOUS, Op.EXISTS) or not any(map(_is_arithmetic, parts))
    is_fit = has_laws and not terms.has_points(goal, *theory.assumed) and leaves != {Op.GIVEN}
    return theory.setting.is_ordered and is_fit and is_about_order


def _is_arithmetic(term: Term) -> bool:
    is_curved = term.op is Op.GIVEN and term.data.is_arithmetic and not heads.is_linear(term)
    return is_curved or term.op is Op.RELATION


def with_witnesses(statements: Iterable[Term]) -> Iterator[Fact]:
    """The assumptions, each of those that say "there is" at its witness."""

    def opened(fact: Fact) -> Iterator[Fact]:
        for part in conjuncts(fact):
            is_existential = part.statement.op is Op.EXISTS
            yield from (
                opened(use(kernel.chosen(part.statement), (), part)) if is_existential else [part]
            )

    for statement in statements:
        yield from opened(kernel.assume(statement))


class Chasing:
    """One goal in a theory. `prove` is asked for what the continuity of an operator rests on."""

    def __init__(self, goal: Term, theory: Theory, prove: Prove | None = None) -> None:
        self.goal, self.theory, self.prove = goal, theory, prove
        self.is_on_unit = theory.setting.domain == "unit"
        self.known = [*with_witnesses(theory.assumed), *self._laws_of_operators()]
        self.continuities = Continuities(self.known, prove)
        self._tried: set[tuple[object, ...]] = set()

    def _laws_of_operators(self) -> Iterator[Fact]:
        yield from (f for f in self.theory.usable(frozenset(), self.goal) if f.rule != "assume")
        for head in self.theory.heads:
            if heads.is_given(head) and head.sort is Sort.UNARY and heads.is_linear(head):
                found = (
                    self.theory.establish(law, lemmas.Subjects(h=head)) for law in _OF_FORMULAS
                )
                yield from filter(None, found)

    def attempt(self, reach: Reach) -> Fact | None:
        """Chase the goal within a reach, unless that adds no law to an earlier one."""
        from exactfca.prover.chase import Chase

        if self.goal.op is Op.CONTINUOUS and self.is_on_unit and (fact := self._continuity()):
            return fact
        added = [fact for laws in reach.laws if self.is_on_unit for fact in laws(self._sight)]
        if (key := (reach.rounds, reach.room, *(fact.statement for fact in added))) in self._tried:
            return None
        self._tried.add(key)
        facts = [*self.known, *self._of_continuity, *map(self._conditional, added)]
        linear = frozenset(filter(heads.is_linear, self.theory.heads))
        search = Chase(
            Question(self.goal, "chain", linear), reach.rounds, reach.room, reach.seconds
        )
        return search.prove((f for f in facts if f.holds_in(self.theory.setting)), self._limits)

    def _continuity(self) -> Fact | None:
        (f,), kind = self.goal.args, self.goal.data
        of_adjoint = self.theory.continuity(self.goal) if f.op is Op.VARIABLE else None
        return of_adjoint or self.continuities.derive(f, kind)

    @cached_property
    def _in_sight(self) -> dict[Term, Fact | None]:
        """The statements of continuity that occur, each with its proof if there is one."""
        stated = self.goal, *(fact.statement for fact in self.known)
        parts = terms.subterms(*stated, into_binders=False) if self.is_on_unit else ()
        found = (part for part in parts if part.op is Op.CONTINUOUS and part is not self.goal)
        return {part: self.continuities.by_parts.derive(part.args[0], part.data) for part in found}

    @cached_property
    def _of_continuity(self) -> list[Fact]:
        """What is known of continuity, and what follows for t-norms and for the goal."""
        found, derive = [*self._in_sight.values()], self.continuities.derive
        for head in self.theory.heads if self.is_on_unit else ():
            if head.op is Op.TNORM and not heads.is_given(head):
                fact = self.continuities.by_parts.derive(head.args[0], "right")
                found.append(fact and kernel.tnorm_attained(head, fact))
        for f, g in interval.compared(self.goal) if self.is_on_unit else ():
            if (first := derive(f, "joint")) and (second := derive(g, "joint")):
                pair = Curve((), first), Curve((), second)
                found += [*interval.crossings(*pair), *interval.crossings(*pair, anywhere=True)]
        return list(filter(None, found))

    @cached_property
    def _curves(self) -> Sequence[Curve]:
        if not self.is_on_unit:
            return []
        supposed = (fact or kernel.assume(part) for part, fact in self._in_sight.items())
        facts = {fact.statement: fact for fact in (*supposed, *self.known)}
        return list(interval.curves(Continuities([*facts.values()])))

    @cached_property
    def _sight(self) -> interval.Sight:
        parts = terms.subterms(self.goal, *self.theory.assumed, into_binders=False)
        compared = (part.args for part in parts if part.op in (Op.LE, Op.EQ))
        return interval.Sight(self._curves, [s for s in compared if s[0].sort is Sort.DEGREE])

    def _limits(self, extremum: Term) -> Iterator[Fact]:
        return map(self._conditional, interval.limits(self._curves, extremum))

    def _conditional(self, law: Fact) -> Fact:
        """A law that rests on continuity which is only spoken of, as an implication."""
        doubtful = [s for s, fact in self._in_sight.items() if not fact and s in law.assumptions]
        return reduce(lambda fact, statement: kernel.discharge(statement, fact), doubtful, law)
