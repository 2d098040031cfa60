"""Proofs of continuity on [0,1]: from the parts of an expression, an equation, or monotony."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any, NamedTuple, Protocol

from sympy import Eq, Max, Min

from exactfca import kernel
from exactfca.algebra.traced import Arithmetic
from exactfca.kernel import Fact, Unconfirmed, continuity
from exactfca.kernel.continuity import OPPOSITE, monotony
from exactfca.kernel.logic import equality
from exactfca.logic import builtins, terms
from exactfca.logic.shapes import shape
from exactfca.logic.terms import Op, Sort, Term, abstraction, apply
from exactfca.numbers.degrees import substitute
from exactfca.prover.derived import arbitrary_degrees, for_all, use
from exactfca.prover.jumps import Jumps
from exactfca.prover.matching import law_as_pattern, matches

Facts = Iterator[Fact | None]


class Prove(Protocol):
    def __call__(self, statement: Term, is_patient: bool = True) -> Fact | None: ...


class Family(NamedTuple):
    """A statement of continuity that holds at all values of its placeholders, by `law`."""

    parameters: list[Term]
    statement: Term
    law: Fact

    def at(self, values: Sequence[Term]) -> Fact:
        return use(self.law, values)


def families(fact: Fact) -> Iterator[Family]:
    """What a fact says of continuity. Continuity on a side is also that of each section."""
    parameters, statement = law_as_pattern(fact.statement)
    if statement.op is Op.CONTINUOUS:
        yield Family(parameters, statement, fact)
        if statement.data in OPPOSITE and len(statement.args[0].sort.arguments) > 1:
            whole = use(fact, values := arbitrary_degrees(len(parameters)))
            sections = use(kernel.conjunct(kernel.sectionwise(whole.statement), 0), (), whole)
            yield from families(for_all(values, sections))


class Continuities:
    """The search for proofs of continuity from some facts.

    `prove` is asked for equations, monotony and the like. Without it, only the parts count.
    """

    def __init__(self, facts: Sequence[Fact], prove: Prove | None = None) -> None:
        self.facts, self.prove = facts, prove
        self.families = [family for fact in facts for family in families(fact)]
        self.by_parts = Continuities(facts) if prove else self
        self._found: dict[tuple[Term, str], Fact | None] = {}

    def derive(self, f: Term, kind: str) -> Fact | None:
        if (f, kind) not in self._found:
            self._found[f, kind] = None
            found = filter(None, self._attempts(f, kind))
            wanted = terms.continuous(f, kind)
            self._found[f, kind] = next((fact for fact in found if fact.statement is wanted), None)
        return self._found[f, kind]

    def _attempts(self, f: Term, kind: str) -> Facts:
        if self.prove:
            yield self.by_parts.derive(f, kind)
        yield from self._stated(f, kind)
        if kind in OPPOSITE and (joint := self.by_parts.derive(f, "joint")):
            yield kernel.one_sided(joint, kind)
        if kind in OPPOSITE and f.sort is not Sort.UNARY:
            if sections := self._of_sections(f, kind):
                both = kernel.sectionwise(terms.continuous(f, kind))
                yield kernel.modus_ponens(kernel.conjunct(both, 1), sections)
            return
        yield from self._composed(f, kind)
        if self.prove:
            yield from self._by_equation(f, kind, self.prove)
            yield from self._by_order(f, kind, self.prove)
        if kind == "joint" and f.sort is Sort.UNARY and not self.prove:
            left, right = (next(self._stated(f, side), None) for side in OPPOSITE)
            yield left and right and kernel.two_sided(left, right)

    def _stated(self, f: Term, kind: str) -> Iterator[Fact]:
        statement = terms.continuous(f, kind)
        for family in self.families:
            for binding in matches(family.statement, statement):
                yield family.at([binding.get(p, terms.ZERO) for p in family.parameters])
        if kind == "joint" and continuity.is_elementary(f):
            yield kernel.elementary(f)
        if not self.prove and {v.sort for v in terms.variables(f)} <= {Sort.PARAMETER}:
            with suppress(Unconfirmed):
                yield kernel.by_continuity(statement, "unit")

    def _of_sections(self, f: Term, kind: str) -> Fact | None:
        (fixed,) = arbitrary_degrees(1)
        fact = self.derive(apply(f, fixed), kind)
        return fact and kernel.generalise(fixed, fact)

    def _composed(self, f: Term, kind: str) -> Facts:
        """As its outermost operator of all its arguments, or of those that move."""
        points = arbitrary_degrees(len(f.sort.arguments))
        value = apply(f, *points)
        if value.op not in (Op.APPLY, Op.MEET, Op.JOIN, Op.INF, Op.SUP):
            return
        whole, holes, parts = shape(value)
        places = [place for place, part in enumerate(parts) if part.sort is Sort.DEGREE]
        moving = [p for p in places if not terms.free_variables(parts[p]).isdisjoint(points)]
        ways = []
        for chosen in dict.fromkeys(
            [tuple(moving if value.op in terms.BINDERS else places), tuple(moving)]
        ):
            fixed = {holes[p]: part for p, part in enumerate(parts) if p not in chosen}
            outer = abstraction([holes[p] for p in chosen], terms.substitute(whole, fixed))
            inner = [abstraction(points, parts[place]) for place in chosen]
            if inner and outer is not f and terms.free_variables(outer).isdisjoint(points):
                ways.append((outer, inner))
        # A search for the continuity of the outer operator comes last, since it may be in vain.
        for outer, inner in ways:
            if self.by_parts.derive(outer, "joint"):
                yield self._of_parts(outer, inner, kind)
        for outer, inner in ways if kind in OPPOSITE else ():
            yield from self._of_monotone_part(outer, inner[0], kind) if len(inner) == 1 else ()
        for outer, inner in ways:
            if kind == "joint" or outer.sort is Sort.UNARY or len(inner) == len(moving):
                yield self._of_parts(outer, inner, kind)

    def _of_parts(self, outer: Term, inner: list[Term], kind: str) -> Fact | None:
        facts = []
        for f, wanted in (outer, "joint"), *((g, kind) for g in inner):
            if not (fact := self.derive(f, wanted)):
                return None
            facts.append(fact)
        return kernel.composed(*facts)

    def _of_monotone_part(self, outer: Term, inner: Term, side: str) -> Facts:
        first = self.prove and self.derive(inner, side)
        if self.prove and first and (direction := _direction(inner, self.prove)):
            rises = direction.statement is monotony(inner, True)
            second = self.derive(outer, side if rises else OPPOSITE[side])
            yield second and kernel.composed_on_one_side(second, first, direction)

    def _by_equation(self, f: Term, kind: str, prove: Prove) -> Facts:
        for g in dict.fromkeys(self._equals(f)):
            if (fact := self.derive(g, kind)) and (equal := prove(equality(f, g))):
                yield kernel.agreeing(f, equal, fact)

    def _equals(self, f: Term) -> Iterator[Term]:
        """Operators that may equal f: by an equation, or with arithmetic cut to [0,1]."""
        points = arbitrary_degrees(len(f.sort.arguments))
        value = apply(f, *points)
        head = terms.head_of(value)
        if head.op is Op.GIVEN and getattr(head.data, "proviso", None) is not None:
            yield abstraction(points, _arithmetic(head.data.written, value.args[1:]))
        for family in self.families:
            yield from self._undone(family.statement.args[0], value, points)
        for fact in self.facts:
            for pattern, other in _solutions(law_as_pattern(fact.statement)[1]):
                if _is_modified(pattern, head) and (inverse := self._inverse(pattern.args[0])):
                    pattern, other = pattern.args[1], apply(inverse, other)
                for binding in matches(pattern, value) if pattern.op is Op.APPLY else ():
                    equal = terms.substitute(other, binding)
                    if not terms.placeholders(equal) and head not in terms.subterms(equal):
                        yield abstraction(points, equal)

    def _undone(self, g: Term, value: Term, points: list[Term]) -> Iterator[Term]:
        """If g is f of modifiers of its arguments, then f may be g of their inverses."""
        is_alike = len(g.sort.arguments) == len(points) and not terms.placeholders(g)
        known = apply(g, *points) if is_alike else value
        if known is value or known.op is not Op.APPLY or value.args != (known.args[0], *points):
            return
        pairs = list(zip(points, known.args[1:], strict=True))
        if any(terms.free_variables(part) & {*points} != {x} for x, part in pairs):
            return
        inverses = [self._inverse(abstraction([x], part)) for x, part in pairs]
        undone = [apply(h, x) for h, x in zip(inverses, points, strict=True) if h]
        if len(undone) == len(points):
            yield abstraction(points, apply(g, *undone))

    def _inverse(self, h: Term) -> Term | None:
        """What the inverse of a monotone map is, if it has one."""
        a, c = arbitrary_degrees(2)
        undoes_itself = terms.for_all([a], terms.eq(apply(h, apply(h, a)), a))
        if apply(h, a) is a or (self.prove and self.prove(undoes_itself, is_patient=False)):
            return h
        if not (self.prove and (direction := _direction(h, self.prove))):
            return None
        sides = (apply(h, c), a) if direction.statement is monotony(h, True) else (a, apply(h, c))
        return abstraction([a], builtins.extremum(Op.SUP, c, c, terms.le(*sides)))

    def _by_order(self, f: Term, kind: str, prove: Prove) -> Facts:
        if len(f.sort.arguments) > 2 or not (direction := _direction(f, prove)):
            return
        if f.sort is Sort.BINARY:
            in_second = self._of_sections(f, kind)
            if in_second and (in_first := self._of_sections(continuity.transposed(f), kind)):
                yield kernel.separately_continuous(f, in_second, in_first, direction)
        elif kind in OPPOSITE:
            rises = direction.statement is monotony(f, True)
            jumps = Jumps(f, kind, rises, [fact.statement for fact in self.facts])
            bounded = (
                jumps.by_adjoint(partial(prove, is_patient=False))
                or jumps.by_slope(prove)
                or prove(continuity.has_no_jump(f, kind, rises))
            )
            yield bounded and kernel.without_jumps(terms.continuous(f, kind), direction, bounded)
            joint = self.derive(f, "joint")
            yield joint and kernel.one_sided(joint, kind)
        elif onto := prove(continuity.has_no_gap(f)):
            yield kernel.without_gaps(f, direction, onto)
        elif (left := self.derive(f, "left")) and (right := self.derive(f, "right")):
            yield kernel.two_sided(left, right)


def _direction(f: Term, prove: Prove) -> Fact | None:
    """That f keeps or reverses the order. One is false, so both are first tried briefly."""
    tries = product([False, True], [True, False])
    return next(
        filter(None, (prove(monotony(f, rises), patient) for patient, rises in tries)), None
    )


def _is_modified(pattern: Term, head: Term) -> bool:
    """Whether it is a modifier of a value of the head."""
    is_modifier = pattern.op is Op.APPLY and pattern.args[0].sort is Sort.UNARY
    return is_modifier and terms.head_of(pattern.args[1]) is head


def _solutions(statement: Term) -> Iterator[tuple[Term, Term]]:
    """Each degree that an equation gives in terms of others, with that term."""
    if statement.op is Op.EQ:
        a, b = statement.args
        yield from ((a, b), (b, a))
    elif statement.op is Op.RELATION and isinstance(statement.data, Eq):
        degrees = dict(zip(terms.symbols(len(statement.args)), statement.args, strict=True))
        for alone, formula in statement.data.args, statement.data.args[::-1]:
            used = [symbol for symbol in degrees if formula.has(symbol)]
            if alone in degrees and used and all(degrees[s].sort is Sort.DEGREE for s in used):
                renamed = substitute(
                    formula, dict(zip(used, terms.symbols(len(used)), strict=True))
                )
                yield degrees[alone], _arithmetic(renamed, [degrees[symbol] for symbol in used])


def _arithmetic(formula: Any, degrees: Sequence[Term]) -> Term:
    """A formula at some degrees, cut to [0,1] if it may leave it."""
    operator = Arithmetic.of(formula, len(degrees), False)
    if operator.proviso is not None and formula.is_polynomial():
        operator = Arithmetic.of(Min(1, Max(0, formula)), len(degrees), True)
    return apply(operator.head, *degrees)
