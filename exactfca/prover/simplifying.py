"""Calculation: rewriting a degree by units, decided cases, and sets that are 0 off one point."""

from functools import lru_cache

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.logic import denial
from exactfca.kernel.order import outside
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import lemmas
from exactfca.prover.clauses import Clause, clauses
from exactfca.prover.contexts import Context, Rules
from exactfca.prover.derived import (
    any_value,
    chain,
    congruence,
    either_way,
    evident,
    inequality,
    left,
    right,
    termwise,
)
from exactfca.prover.matching import is_flexible, matches

ONE_POINT, ABSORBING = "a single point counts", "0 and 1 in a lattice"


@lru_cache(1 << 12)
def simplify(degree: Term, context: Context) -> Fact:
    """The equation between a degree and its simplest form, which may be the degree itself."""
    links = [kernel.identical(degree)]
    while link := _step(right(links[-1]), context):
        links.append(link)
    return chain(*links)


@lru_cache(1 << 12)
def at_one_point(degree: Term, context: Context) -> Fact | None:
    """`simplify`, if the degree is an infimum or a supremum in which a single point counts."""
    is_extremum = degree.op in (Op.INF, Op.SUP) and degree.data.is_universe
    return (
        simplify(degree, context)
        if is_extremum and _has_case(degree) and _at_one_point(degree, context)
        else None
    )


@lru_cache(1 << 14)
def _has_case(term: Term) -> bool:
    return term.op is Op.ITE or any(_has_case(part) for part in term.args if part.loose)


def _step(degree: Term, context: Context) -> Fact | None:
    if degree.op is Op.ITE and (decided := context.decide(degree.args[0])):
        return kernel.branch(degree, decided)
    if degree.op in (Op.INF, Op.SUP):
        return _at_one_point(degree, context) or _inside_binder(degree, context)
    return _by_rule(degree, context) or _inside(degree, context) or _absorbed(degree)


def _by_rule(degree: Term, context: Context) -> Fact | None:
    if degree.op is Op.APPLY or not degree.args:
        for rule in _rewrites(context.rules):
            for binding in matches(rule.low, degree):
                return rule.justify(binding)
    pair = context.pair
    if pair and terms.head_of(degree) in pair[:2]:
        for law in lemmas.UNITS:
            if matches(lemmas.pattern(law, pair.I, pair.T), degree):
                rule = clauses(pair.law(law))[0]
                return rule.justify(matches(rule.low, degree)[0])
    return None


@lru_cache(256)
def _rewrites(rules: Rules) -> list[Clause]:
    """The equations that give a constant, take an operator off a constant, or move a modifier
    inwards, as h(a ∧ b) = h(a) ∧ h(b) does."""

    def shortens(equation: Clause) -> bool:
        low, high = equation.conclusion.args
        if equation.conditions or low.op is Op.CONSTANT or is_flexible(low):
            return False
        has_constant = any(part.op is Op.CONSTANT for part in low.args)
        return (
            high.op is Op.CONSTANT
            or (has_constant and high in low.args)
            or _moves_inwards(low, high)
        )

    return list(filter(shortens, rules.concluding(Op.EQ)))


def _moves_inwards(low: Term, high: Term) -> bool:
    if low.op is not Op.APPLY or low.args[0].sort is not Sort.UNARY:
        return False
    h, argument = low.args
    if terms.head_of(argument) is h or high.op is not argument.op or not argument.args:
        return False
    kept = int(argument.op is Op.APPLY)
    moved = (terms.apply(h, part) for part in argument.args[kept:] if part.sort is Sort.DEGREE)
    return high.args == (*argument.args[:kept], *moved)


def _inside(degree: Term, context: Context) -> Fact | None:
    for place, part in enumerate(degree.args if degree.op is not Op.WITNESS else ()):
        if part.sort.is_lattice and right(fact := simplify(part, context)) is not part:
            hole = terms.fresh(part.sort)
            around = degree.with_args([*degree.args[:place], hole, *degree.args[place + 1 :]])
            return congruence(terms.abstraction([hole], around), part, right(fact), fact)
    return None


def _inside_binder(extremum: Term, context: Context) -> Fact | None:
    inner, point = context.with_variable(extremum.data)
    body = extremum.at(point)
    if body is extremum.args[0]:
        fact = termwise(extremum, body, point, kernel.reflexive(body))
        return _squeezed(extremum, kernel.bound(extremum, any_value(point.sort)), fact, ABSORBING)
    if right(fact := simplify(body, inner)) is body:
        return None
    before, after = (terms.abstraction([point], side) for side in fact.statement.args)
    hole = terms.fresh(before.sort)
    around = terms.abstraction([hole], terms.bind(extremum.op, point, terms.apply(hole, point)))
    return congruence(around, before, after, kernel.generalise(point, fact))


def _at_one_point(extremum: Term, context: Context) -> Fact | None:
    """An infimum whose terms are 1 at all points but one is its term there; and dually."""
    inner, point = context.with_variable(extremum.data)
    body = extremum.at(point)
    for test in _tests_of(body, point):
        single = test.args[test.args[0] is point]
        elsewhere = simplify(body, inner.assuming(denial(test)))
        if right(elsewhere) is terms.neutral(extremum.op, extremum.sort):
            term = extremum.at(single)
            if extremum.op is Op.INF:
                if_not = inequality(kernel.greatest(term), kernel.symmetric(elsewhere))
            else:
                if_not = inequality(elsewhere, kernel.least(term))
            equal = kernel.assume(test)
            equal = equal if left(equal) is single else kernel.symmetric(equal)
            predicate = terms.abstraction([point], outside(extremum, term, body))
            if_so = kernel.substitute(predicate, single, point, equal, kernel.reflexive(term))
            fact = termwise(extremum, term, point, either_way(test, if_so, if_not))
            return _squeezed(extremum, kernel.bound(extremum, single), fact, ONE_POINT)
    return None


def _tests_of(body: Term, point: Term) -> list[Term]:
    """The tests in a degree that compare a point with another."""
    tests = (part.args[0] for part in terms.subterms(body) if part.op is Op.ITE)
    return [
        test
        for test in tests
        if test.op is Op.EQ and point in test.args and point.sort.is_universe and not test.loose
        if point not in terms.free_variables(test.args[test.args[0] is point])
    ]


def _absorbed(degree: Term) -> Fact | None:
    """A meet or a join with 0, with 1, or of a degree with itself."""
    if degree.op not in (Op.MEET, Op.JOIN):
        return None
    is_meet = degree.op is Op.MEET
    for place, (kept, other) in enumerate([degree.args, degree.args[::-1]]):
        if fact := evident(*((kept, other) if is_meet else (other, kept))):
            both = (kernel.reflexive(kept), fact)[:: -1 if place else 1]
            whole = (kernel.below_meet if is_meet else kernel.join_below)(*both)
            return _squeezed(degree, kernel.part_bound(degree, place), whole, ABSORBING)
    return None


def _squeezed(degree: Term, first: Fact, second: Fact, reason: str) -> Fact:
    """The equation with the degree on the left, from its two inequalities in either order."""
    halves = (first, second) if left(first) is degree else (second, first)
    return kernel.lemma(reason, kernel.antisymmetric(*halves))
