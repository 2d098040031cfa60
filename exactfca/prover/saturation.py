"""Proof by instances: take witnesses, apply each law at the terms that occur, and ask z3.

`breadth` 0 follows polarity strictly; 1 drops it and matches inner terms too; 2 tries each law
at all the terms that occur.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, permutations, product
from operator import itemgetter

from sympy import S

from exactfca import kernel
from exactfca.kernel import Fact, heads
from exactfca.kernel.logic import equality
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import solving
from exactfca.prover.derived import instance
from exactfca.prover.matching import Binding, matches
from exactfca.prover.polarity import BOTH, LOWER, UPPER, parts
from exactfca.prover.theory import Theory
from exactfca.prover.triggers import Trigger, joined, near_matches, patterns_in, triggers
from exactfca.runtime import deadline

ROUNDS = 8
AIMS = 4
POOL = (10, 16, 40)
_HALF = terms.constant(S.Half)


class _Full(Exception):
    pass


class Saturation:
    """One search for the statement of a question, among at most `limit` facts."""

    def __init__(self, theory: Theory, question: Question, breadth: int, limit: int) -> None:
        self.theory, self.question, self.breadth, self.limit = theory, question, breadth, limit
        self.facts: dict[Term, Fact] = {}
        self.sides: dict[Term, int] = {}
        self.points: dict[Sort, list[Term]] = defaultdict(list)
        self.applications: dict[Term, list[Term]] = {}
        self.bodies: dict[Term, list[Term]] = {}
        self.over_points: dict[Term, int] = {}
        self.over_values: dict[Term, None] = {}
        self.functions: dict[Sort, dict[Term, None]] = defaultdict(dict)
        self.arguments: dict[tuple[Term, int], dict[Term, None]] = defaultdict(dict)
        self.laws: dict[Term, Fact | None] = {}
        self.taken: set[tuple[Term, ...]] = set()
        self.unattained: list[Term] = []
        self.aims: list[Term] = []
        self.settled = 0
        self.ranks: dict[Term, int] = {}

    def run(self, seconds: float) -> Fact | None:
        """z3 is asked again when the facts have grown by half, and at the end."""
        asked = -1
        for is_last in self._rounds():
            if len(self.facts) > (asked if is_last else 1.5 * asked):
                asked = len(self.facts)
                if fact := solving.conclude(self.question, self.facts.values(), seconds):
                    return fact
        return None

    def _rounds(self) -> Iterator[bool]:
        with suppress(_Full):
            self._mark(self.question.statement, LOWER)
            for fact in self.theory.usable(self.question.unfolded, self.question.statement):
                self._start_from(fact)
            for _ in range(ROUNDS):
                before = len(self.facts)
                self._apply_at_values()
                self._apply_at_points()
                for _ in range(2):
                    self._apply_laws()
                    yield False
                self._guess_bounds()
                self._compare_arguments()
                if len(self.facts) == before:
                    break
        yield True

    def _start_from(self, fact: Fact) -> None:
        if fact.statement.op is Op.FORALL and fact.statement.data.is_lattice:
            self.laws[fact.statement] = fact
        else:
            self._add(fact)
            self._mark(fact.statement, UPPER)

    def _add(self, fact: Fact | None) -> bool:
        if fact is None or fact.statement in self.facts or not fact.holds_in(self.theory.setting):
            return False
        if len(self.facts) >= self.limit:
            raise _Full
        deadline.tick()
        self.facts[fact.statement] = fact
        return True

    def _mark(self, term: Term, side: int) -> None:
        """Note that a bound on the term is wanted; instances of laws leave old terms alone."""
        known = self.sides.get(term, 0)
        if known and term.sort.is_lattice and self.ranks[term] < self.settled:
            return
        if self.breadth and term.sort.is_lattice:
            side = BOTH
        if not (side := side & ~known):
            return
        self.sides[term] = known | side
        if not known:
            self._register(term)
        for part, bound in parts(term, side, self.theory.variance):
            self._mark(part, bound)
        if term.op in terms.BINDERS and term.op is not Op.LAMBDA:
            for bound in LOWER, UPPER:
                if side & bound:
                    self._open(term, bound)
        elif term.op is Op.LE and side & LOWER and not self._is_attained(term):
            self._aim(*term.args)

    def _is_attained(self, term: Term) -> bool:
        """Whether the degrees lie on a chain, and the infima and suprema in sight are finite."""
        if not self.theory.setting.is_ordered:
            return False
        degrees = [t for t in terms.subterms(term, into_binders=False) if t.sort.is_lattice]
        extrema = (degree for degree in degrees if degree.op in (Op.INF, Op.SUP))
        return degrees[0].sort is Sort.DEGREE and all(e.data.is_finite for e in extrema)

    def _register(self, term: Term) -> None:
        self.ranks[term] = len(self.ranks)
        if term.sort.is_universe:
            self.points[term.sort].append(term)
        elif term.sort.arguments:
            self.functions[term.sort][term] = None
        if term.op in (Op.APPLY, Op.LE) and not term.sort.arguments:
            self.applications.setdefault(_kind(term), []).append(term)
            for place, argument in enumerate(term.args[1:] if term.op is Op.APPLY else (), 1):
                prefix = terms.apply(*term.args[:place])
                self.functions[prefix.sort][prefix] = None
                if argument.sort.arguments:
                    self.arguments[term.args[0], place][argument] = None
        elif term.op is Op.CONTINUOUS:
            self._add(self.theory.continuity(term))

    def _open(self, binder: Term, side: int) -> None:
        if (side == UPPER) == (binder.op in (Op.INF, Op.FORALL)):
            if binder.data.is_universe:
                self.over_points.setdefault(binder, 0)
            elif binder.data.is_lattice and binder.sort is Sort.TRUTH:
                self.laws.setdefault(binder)
            else:
                self.over_values.setdefault(binder)
        elif binder.sort is Sort.TRUTH or self._is_attained(binder):
            self._add((kernel.chosen if binder.sort is Sort.TRUTH else kernel.attained)(binder))
            self._enter(binder, terms.witness(binder), side)
        else:
            self.unattained.append(binder)

    def _enter(self, binder: Term, point: Term, side: int) -> None:
        body = binder.at(point)
        self.bodies.setdefault(binder, []).append(body)
        self._mark(body, side)

    def _aim(self, low: Term, high: Term) -> None:
        """Off chains no witness attains an infimum: it is approached from what must lie below."""
        if not self.settled:
            self.aims.append(terms.le(low, high))
        if high.op is Op.INF or low.op is Op.SUP:
            fact = kernel.extremal(high, low) if high.op is Op.INF else kernel.extremal(low, high)
        elif high.op is Op.MEET or low.op is Op.JOIN:
            for a, b in product(_pieces(low, Op.JOIN), _pieces(high, Op.MEET)):
                self._mark(terms.le(a, b), LOWER)
            return
        elif (self.breadth or not self.settled) and (inner := self._inner(terms.le(low, high))):
            hole = terms.fresh(inner.sort)
            predicate = terms.rewrite(
                terms.le(low, high),
                lambda t: (
                    hole if t is inner else t if t.op in (*terms.BINDERS, Op.WITNESS) else None
                ),
            )
            fact = kernel.induction(inner, terms.abstraction([hole], predicate))
        else:
            return
        if self._add(fact):
            self._mark(fact.statement.args[0], LOWER)

    def _inner(self, term: Term, side: int = LOWER) -> Term | None:
        """An infimum inside the term that is wanted large, or a supremum wanted small."""
        if side & {Op.INF: LOWER, Op.SUP: UPPER}.get(term.op, 0) and term.data.is_finite:
            return term
        found = (self._inner(*part) for part in parts(term, side, self.theory.variance))
        return next(filter(None, found), None)

    def _guess_bounds(self) -> None:
        """An infimum that no goal aims at may lie above a goal's low side, or a term of its own."""
        self.settled, aims = 0, list(self.aims)
        for extremum in list(self.unattained):
            side = extremum.op is Op.SUP
            if self.breadth or not any(aim.args[not side] is extremum for aim in aims):
                named = [p for p in self.points.get(extremum.data, ()) if p.op is not Op.WITNESS]
                ends = (aim.args[side] for aim in aims[:AIMS] if aim.args[0].sort is extremum.sort)
                for guess in *map(extremum.at, named), *ends:
                    fact = kernel.extremal(extremum, guess)
                    if self._add(fact):
                        self._mark(fact.statement.args[0], LOWER)

    def _apply_at_points(self) -> None:
        self.settled = 0
        counts = {sort: len(points) for sort, points in self.points.items()}
        pending = list(self.over_points)
        for binder in pending:
            if not self.points[binder.data]:
                self._mark(terms.witness(binder), BOTH)
            counts[binder.data] = counts.get(binder.data) or 1
            known = len(self.over_points)
            for point in self.points[binder.data][self.over_points[binder] : counts[binder.data]]:
                self._instantiate(binder, point)
            self.over_points[binder] = counts[binder.data]
            pending += islice(self.over_points, known, None)

    def _instantiate(self, binder: Term, value: Term) -> None:
        is_statement = binder.sort is Sort.TRUTH
        self._add(instance(binder, [value]) if is_statement else kernel.bound(binder, value))
        self._enter(binder, value, UPPER if binder.op in (Op.INF, Op.FORALL) else LOWER)

    def _apply_at_values(self) -> None:
        """Binders over sets and maps, and infima over degrees, are taken one variable at a time."""
        self.settled = 0
        pending = [(binder, self._candidates(binder)) for binder in self.over_values]
        for binder, candidates in pending:
            known = len(self.over_values)
            for value in candidates:
                if (binder, value) not in self.taken:
                    self.taken.add((binder, value))
                    self._instantiate(binder, value)
            pending += [(b, self._candidates(b)) for b in islice(self.over_values, known, None)]

    def _candidates(self, binder: Term) -> list[Term]:
        """The values at which the body speaks of terms that occur; failing those, all that fit."""
        variable, patterns = patterns_in(binder)
        found = {
            binding[variable]: None
            for pattern in patterns
            for term in self.applications.get(_kind(pattern), ())
            for binding in matches(pattern, term)
            if variable in binding
        }
        if self.breadth or not found:
            is_degree = binder.data.is_lattice
            found |= dict.fromkeys(
                self._pool(binder.data) if is_degree else self.functions[binder.data]
            )
        return list(found)[: POOL[self.breadth]]

    def _compare_arguments(self) -> None:
        """Sets that a map is applied to are equal if they agree everywhere."""
        for arguments in list(self.arguments.values()):
            for first, second in combinations(list(arguments)[: POOL[self.breadth] // 2], 2):
                self._mark(equality(first, second), LOWER)

    def _apply_laws(self) -> None:
        self.settled = len(self.ranks)
        instances = [(law, fact, self._values(law)) for law, fact in self.laws.items()]
        found = [
            (max(map(self.ranks.get, values, [self.settled] * len(values))), law, fact, values)
            for law, fact, candidates in instances
            for values in islice(candidates, self.limit)
        ]
        for _, law, fact, values in sorted(found, key=itemgetter(0)):
            if (law, *values) not in self.taken:
                self.taken.add((law, *values))
                made = kernel.specialise(fact, *values) if fact else instance(law, values)
                if self._add(made):
                    body = made.statement if fact else made.statement.args[law.op is Op.FORALL]
                    self._mark(body, UPPER if law.op is Op.FORALL else LOWER)
        for fact in self._label_facts():
            self._add(fact)

    def _values(self, law: Term) -> Iterator[tuple[Term, ...]]:
        variables, covers = triggers(law, self.breadth > 0)
        for cover in [*covers, ()] if self.breadth > 1 else covers:
            bindings: Iterable[Binding] = [{}]
            for trigger in cover:
                bindings = joined(list(islice(bindings, self.limit)), self._matches(trigger))
            pools: dict[Sort, list[Term]] = {}
            for binding in bindings:
                unfilled = [variable.sort for variable in variables if variable not in binding]
                for sort in set(unfilled) - pools.keys():
                    pools[sort] = self._pool(sort, len(unfilled))
                    if law.op is Op.EXISTS and len(variables) == 1 and sort is Sort.DEGREE:
                        pools[sort] = self._with_values(pools[sort])
                yield from product(
                    *([binding[v]] if v in binding else pools[v.sort] for v in variables)
                )

    def _matches(self, trigger: Trigger) -> list[Binding]:
        found = {
            tuple(binding.values()): binding
            for term in self.applications.get(_kind(trigger.pattern), ())
            if self.sides[term] & trigger.side
            for binding in near_matches(trigger.pattern, term, {}, self._variants)
        }
        return list(found.values())

    def _variants(self, term: Term, *around: Term) -> Iterator[Term]:
        """An infimum over degrees may be taken at itself, and so be among its own bodies."""
        yield term
        inside = (
            term.args[-2:] if term.op in (Op.MEET, Op.JOIN, Op.ITE) else self.bodies.get(term, ())
        )
        for part in inside:
            if part not in (term, *around):
                yield from self._variants(part, term, *around)

    def _pool(self, lattice: Sort = Sort.DEGREE, places: int = 1) -> list[Term]:
        inner = [_HALF] if self.breadth and self.theory.setting.domain == "unit" else []
        degrees = (degree for degree in (*self.sides, *inner) if degree.sort is lattice)
        ends = terms.bottom(lattice), terms.top(lattice)
        pool = list(dict.fromkeys([*ends, *degrees]))[: POOL[self.breadth]]
        while len(pool) ** places * len(self.laws) > self.limit and len(pool) > 2:
            pool.pop()
        return pool

    def _with_values(self, pool: list[Term]) -> list[Term]:
        """An example may have to be built: add what each operator gives on the first few."""
        built = [
            terms.apply(head, *args)
            for head in self.theory.heads
            if head.sort.is_operator
            for args in product(pool[: 5 + 2 * self.breadth], repeat=heads.arity(head))
        ]
        return [*pool, *built]

    def _label_facts(self) -> Iterator[Fact]:
        labels = [head for head in self.applications if head in self.question.unfolded]
        values = [v for head in labels if head.op is Op.LABEL for v in self.applications[head]]
        if (domain := self.theory.setting.domain) != "chain":
            yield from (kernel.label_defined(value, domain) for value in values)
            return
        for value in values:
            for grade in (*heads.grades_near(value), *(self._pool() if self.breadth else ())):
                yield kernel.rounding_keeps(value, grade)
        yield from (kernel.rounding_is_monotone(*pair) for pair in permutations(values, 2))


def _kind(term: Term) -> Term:
    """The head of an application; all inequalities are of one kind."""
    return term.args[0] if term.op is Op.APPLY else terms.TRUE


def _pieces(term: Term, op: Op) -> tuple[Term, ...]:
    return term.args if term.op is op else (term,)
