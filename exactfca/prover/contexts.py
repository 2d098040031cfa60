"""What a search has at hand at one place in a proof: facts, indexed, and arbitrary variables."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property, lru_cache

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial, equality
from exactfca.logic import terms
from exactfca.logic.terms import Internal, Op, Role, Sort, Term
from exactfca.prover.clauses import Clause, clauses
from exactfca.prover.derived import chain, congruence, conjuncts, for_all, inequality
from exactfca.prover.eliminations import Route, Routes, key_of, routes
from exactfca.prover.matching import filled, is_flexible, matches, occurring
from exactfca.prover.products import Residuation


class Rules:
    """Facts as clauses. An inequality is used backwards, from a goal that its high side leads to,
    unless it leads out of an operator, as h(a) <= a does: that is used forwards. The `idle`
    inequalities are not used."""

    def __init__(
        self, facts: Sequence[Fact], pair: Residuation | None, idle: tuple[Clause, ...] = ()
    ) -> None:
        self.pair, self.stated, self.idle = pair, facts, idle
        self._parts = {part.statement: part for fact in facts for part in conjuncts(fact)}
        self.facts = {fact.statement: fact for fact in facts} | self._parts

    @cached_property
    def clauses(self) -> list[Clause]:
        return [clause for fact in self._parts.values() for clause in clauses(fact)]

    @cached_property
    def inequalities(self) -> list[Clause]:
        return [
            clause
            for clause in self.clauses
            if clause.conclusion.op is Op.LE and clause not in self.idle
        ]

    @cached_property
    def local(self) -> list[Clause]:
        return list(filter(is_local, self.inequalities))

    @cached_property
    def forward(self) -> tuple[Clause, ...]:
        return tuple(
            clause
            for clause in filter(self._starts_at_map, self.inequalities)
            if self._ends_anywhere(clause)
            or (not is_local(clause) and routes(clause.high, self.pair).splitting)
        )

    def _ends_anywhere(self, clause: Clause) -> bool:
        return any(is_flexible(route.end) for route in routes(clause.high, self.pair).every)

    @cached_property
    def rewriting(self) -> list[Clause]:
        """The laws with no condition that lead from one value of a map to another."""
        laws = (
            c for c in self.inequalities if not (c.conditions or is_local(c) or c in self.forward)
        )
        return list(filter(self._starts_at_map, laws))

    def _starts_at_map(self, clause: Clause) -> bool:
        low, operators = clause.low, self.pair[:2] if self.pair else ()
        return low.op is Op.APPLY and not is_flexible(low) and low.args[0] not in operators

    def joins_factors(self, clause: Clause) -> bool:
        """Whether it is a law of degrees that starts from a product."""
        is_law = bool(clause.variables) and all(v.sort.is_lattice for v in clause.variables)
        return is_law and self.pair is not None and self.pair.is_product(clause.low)

    def routes(self, degree: Term) -> Routes:
        return routes(degree, self.pair, self.forward)

    @cached_property
    def backward(self) -> dict[Hashable, list[tuple[Clause, Route]]]:
        """The clauses and routes that can end at a goal, by its key."""
        found: dict[Hashable, list[tuple[Clause, Route]]] = {}
        for clause in self.inequalities:
            if not (clause in self.forward and self._ends_anywhere(clause)):
                own = routes(clause.high, self.pair, self.forward if is_local(clause) else ())
                for route in own.every:
                    found.setdefault(key_of(route.end), []).append((clause, route))
        return found

    @cached_property
    def splitting(self) -> list[tuple[Clause, Route]]:
        """Those that give new factors or cases, and so may serve any goal."""
        return [(clause, r) for clause in self.local for r in self.routes(clause.high).splitting]

    def concluding(self, op: Op) -> list[Clause]:
        return self._by_op.get(op, [])

    @cached_property
    def _by_op(self) -> dict[Op, list[Clause]]:
        found: dict[Op, list[Clause]] = {}
        for clause in self.clauses:
            found.setdefault(clause.conclusion.op, []).append(clause)
        return found

    @cached_property
    def _equates_points(self) -> bool:
        return any(clause.low.sort.is_universe for clause in self.concluding(Op.EQ))

    @cached_property
    def _directed(self) -> set[Term]:
        """The maps of one degree or set that are known to rise or to fall."""
        return {
            clause.low.args[0]
            for clause in self.inequalities
            if clause.conditions and clause.low.op is clause.high.op is Op.APPLY
            if clause.low.args[0] is clause.high.args[0]
            if all(map(terms.is_placeholder, clause.low.args[1:] + clause.high.args[1:]))
            if sum(not argument.sort.is_universe for argument in clause.low.args[1:]) == 1
        }

    def congruence(self, goal: Term) -> list[tuple[Clause, Route]]:
        """The clause that gets an unknown map's value from its value at equal arguments."""
        head = terms.head_of(goal)
        if head is goal or (self.pair and head in self.pair[:2]):
            return []
        if not self._equates_points and (head.sort.is_relation or head in self._directed):
            return []
        (clause,) = clauses(_congruence(head, self._equates_points))
        return [(clause, Route(clause.high))]


def is_local(clause: Clause) -> bool:
    """Whether it speaks of particular sets and degrees, and is no law about all of them."""
    return all(variable.sort.is_universe for variable in clause.variables)


@lru_cache(1024)
def _congruence(head: Term, with_points: bool) -> Fact:
    before = [terms.fresh(sort, Role.ARBITRARY) for sort in head.sort.arguments]
    varies = [with_points or not sort.is_universe for sort in head.sort.arguments]
    current, links, equations = list(before), [], []
    for place, a in enumerate(before):
        if varies[place]:
            b = current[place] = terms.fresh(a.sort, Role.ARBITRARY)
            equations.append(kernel.assume(equality(a, b)))
            context = terms.abstraction([b], terms.apply(head, *current))
            links.append(congruence(context, a, b, equations[-1]))
    fact = inequality(chain(*links))
    for equation in reversed(equations):
        fact = kernel.discharge(equation.statement, fact)
    return kernel.lemma("equal arguments", for_all([*dict.fromkeys([*before, *current])], fact))


class Context:
    """The facts and variables at one place in a proof.

    Equal extensions are one object, so that what has failed in one is remembered.
    """

    def __init__(
        self,
        facts: Sequence[Fact],
        pair: Residuation | None,
        goal: Term,
        builders: Sequence[Term] = (),
    ) -> None:
        self.rules, self.pair, self.builders = Rules(facts, pair), pair, builders
        assumed = (statement for fact in facts for statement in fact.assumptions)
        self.count = first_free_number([goal, *self.rules.facts, *assumed])
        self.singled_out = _singled_out(goal)
        self.supposed: tuple[Term, ...] = ()
        self._outer: Context | None = None
        self._new: Sequence[Term | Fact] = (goal, *facts)
        self._extensions: dict[Term | Sort, Context] = {}

    @cached_property
    def values(self) -> dict[Sort, tuple[Term, ...]]:
        """The points, sets and degrees in sight, by sort."""
        stated = []
        for new in self._new:
            if isinstance(new, Term):
                stated.append(new)
            else:
                stated += [
                    *(c.conclusion for part in conjuncts(new) for c in clauses(part)),
                    new.statement,
                ]
        return _gathered(self._outer.values if self._outer else {}, stated)

    def _extended(self, *new: Term | Fact) -> Context:
        extended = copy(self)
        vars(extended).pop("values", None)
        extended._outer, extended._new, extended._extensions = self, new, {}
        return extended

    def with_variable(self, sort: Sort) -> tuple[Context, Term]:
        variable = arbitrary(self.count, sort)
        if sort not in self._extensions:
            self._extensions[sort] = self._extended(variable)
            self._extensions[sort].count += 1
        return self._extensions[sort], variable

    def assuming(self, statement: Term) -> Context:
        if statement not in self._extensions:
            extended = self._extensions[statement] = self.knowing(kernel.assume(statement))
            extended.supposed = (*self.supposed, *terms.conjuncts(statement))
        return self._extensions[statement]

    def knowing(self, fact: Fact) -> Context:
        extended = self._extended(fact)
        extended.rules = Rules([*self.rules.stated, fact], self.pair, self.rules.idle)
        return extended

    def without(self, clause: Clause) -> Context:
        smaller = self._extended()
        smaller.rules = Rules(self.rules.stated, self.pair, (*self.rules.idle, clause))
        return smaller

    def known(self, statement: Term) -> Fact | None:
        """The statement, if it is among the facts or is an identity. Equations may be reversed."""
        facts = self.rules.facts
        if fact := facts.get(statement):
            return fact
        is_denial = statement.op is Op.NOT
        equation = statement.args[0] if is_denial else statement
        if equation.op is not Op.EQ:
            return None
        a, b = equation.args
        if not is_denial:
            reverse = facts.get(terms.eq(b, a))
            return kernel.identical(a) if a is b else reverse and kernel.symmetric(reverse)
        if reverse := facts.get(denial(terms.eq(b, a))):
            absurd = kernel.contradict(kernel.symmetric(kernel.assume(equation)), reverse)
            return kernel.deny(equation, absurd)
        return None

    def disjunctions(self, degrees: Iterable[Term]) -> Iterator[Fact]:
        """The assumed disjunctions that are still open, at some degrees that they speak of."""
        degrees = list(degrees)
        for clause in self.rules.concluding(Op.OR):
            sides = clause.conclusion.args[0].args
            subject = next((side for side in sides if side.op is not Op.CONSTANT), None)
            bindings = (
                [b for degree in degrees for b in matches(subject, degree)] if subject else []
            )
            for binding in bindings if clause.variables else [{}]:
                cases = filled(clause.conclusion, binding)
                is_settled = terms.placeholders(cases) or any(map(self.known, cases.args))
                if not clause.conditions and not is_settled:
                    yield clause.justify(binding)

    def decide(self, test: Term) -> Fact | None:
        """The test or its denial, if one is known."""
        return self.known(test) or self.known(denial(test))


@lru_cache(1024)
def _singled_out(goal: Term) -> dict[Sort, tuple[Term, ...]]:
    """The points at which a set in the goal is changed, as when an attribute is taken out."""
    tests = (part.args[0] for part in terms.subterms(goal) if part.op is Op.ITE)
    return _gathered({}, [t for t in tests if t.op is Op.EQ and t.args[0].sort.is_universe])


def arbitrary(number: int, sort: Sort) -> Term:
    return terms.variable(Internal(Role.ARBITRARY, (number,)), sort)


def first_free_number(statements: Iterable[Term]) -> int:
    """The least number from which `arbitrary` gives variables that occur in none of them."""
    variables = frozenset().union(*map(terms.free_variables, statements))
    keys = (v.data.key for v in variables if terms.role_of(v) is Role.ARBITRARY)
    return 1 + max((key[0] for key in keys if isinstance(key, tuple)), default=0)


def _gathered(
    known: dict[Sort, tuple[Term, ...]], stated: Iterable[Term]
) -> dict[Sort, tuple[Term, ...]]:
    found = {sort: dict.fromkeys(group) for sort, group in known.items()}
    for statement in stated:
        for sort, group in occurring(statement).items():
            found.setdefault(sort, {}).update(dict.fromkeys(group))
    return {sort: tuple(group) for sort, group in found.items()}
