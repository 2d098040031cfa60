"""The rules that show an operator on [0,1] to be continuous.

"joint" is continuity in all the arguments together. "left" and "right" speak of the last argument,
at all values of the others. Every map on a finite chain is continuous, so no rule here is stated
for one.
"""

from sympy import Abs, Add, Basic, Max, Min, Mul

from exactfca.kernel.facts import Conclusion, Fact, require, rule
from exactfca.kernel.logic import degrees_apart, denial, equality, parts, same
from exactfca.logic import terms
from exactfca.logic.terms import ONE, ZERO, Op, Sort, Term, apply, conjunction, eq, implication, le

OPPOSITE = {"left": "right", "right": "left"}


def on_unit(statement: Term) -> Conclusion:
    return Conclusion(statement, "unit")


def less(a: Term, b: Term) -> Term:
    return denial(le(b, a))


def before(side: str, x: Term, a: Term) -> Term:
    """x lies strictly to that side of a."""
    return less(x, a) if side == "left" else less(a, x)


def has_room(side: str, a: Term) -> Term:
    """Some degree lies to that side of a."""
    return before(side, ZERO if side == "left" else ONE, a)


def continuous_map(continuity: Fact, *kinds: str) -> Term:
    """The map of one argument that the fact says is continuous, in one of these ways."""
    (f,) = parts(continuity.statement, Op.CONTINUOUS)
    require(continuity.statement.data in kinds, f"it takes {' or '.join(kinds)} continuity")
    require(f.sort is Sort.UNARY, "it takes a map of one argument")
    return f


def monotony(f: Term, rises: bool) -> Term:
    """The statement that f keeps the order in its last argument, or that it reverses it."""
    require(f.sort.is_operator, "it takes an operator")
    *others, a, b = degrees_apart(len(f.sort.arguments) + 1, f)
    low, high = (apply(f, *others, degree) for degree in ((a, b) if rises else (b, a)))
    return terms.for_all([*others, a, b], implication(le(a, b), le(low, high)))


def _rises(f: Term, direction: Fact) -> bool:
    is_known = direction.statement in (monotony(f, True), monotony(f, False))
    require(is_known, "it takes the fact that the map keeps or reverses the order")
    return direction.statement is monotony(f, True)


def transposed(f: Term) -> Term:
    x, y = degrees_apart(2, f)
    return terms.abstraction([y, x], apply(f, x, y))


def is_elementary(f: Term) -> bool:
    points = degrees_apart(len(f.sort.arguments), f)
    value = apply(f, *points)
    if value in points or terms.free_variables(value).isdisjoint(points):
        return True
    if f.op is Op.GIVEN:
        return f.data.formula is not None and not f.args and _is_polynomial(f.data.formula)
    return value.op in (Op.MEET, Op.JOIN) and {*value.args} <= {*points}


def _is_polynomial(formula: Basic) -> bool:
    if formula.is_Pow:
        base, exponent = formula.args
        return bool(exponent.is_Integer and exponent > 0) and _is_polynomial(base)
    if isinstance(formula, Add | Mul | Min | Max | Abs):
        return all(map(_is_polynomial, formula.args))
    return bool(formula.is_Symbol or formula.is_Rational)


@rule
def elementary(f: Term) -> Conclusion:
    """Constants, projections, meet, join, and polynomials with min, max and abs are continuous."""
    require(f.sort.is_operator and is_elementary(f), "the operator is not elementary")
    return on_unit(terms.continuous(f, "joint"))


@rule
def composed(outer: Fact, *inner: Fact) -> Conclusion:
    """A continuous operator of operators that are continuous in one way is so in that way."""
    (f,) = parts(outer.statement, Op.CONTINUOUS)
    same(outer.statement, terms.continuous(f, "joint"))
    require(len(inner) == len(f.sort.arguments), "it takes an operator for each argument")
    operators = [parts(fact.statement, Op.CONTINUOUS)[0] for fact in inner]
    kind, sort = inner[0].statement.data, operators[0].sort
    require(all(fact.statement.data == kind for fact in inner), "the kinds of continuity differ")
    require(all(g.sort is sort for g in operators), "the numbers of arguments differ")
    points = degrees_apart(len(sort.arguments), f, *operators)
    value = apply(f, *(apply(g, *points) for g in operators))
    return on_unit(terms.continuous(terms.abstraction(points, value), kind))


@rule
def composed_on_one_side(outer: Fact, inner: Fact, direction: Fact) -> Conclusion:
    """f(g(x)) is continuous on a side on which a monotone g is, if f is so on the side from which
    the values of g then come."""
    f, g = continuous_map(outer, *OPPOSITE), continuous_map(inner, *OPPOSITE)
    side = inner.statement.data
    same(outer.statement, terms.continuous(f, side if _rises(g, direction) else OPPOSITE[side]))
    (x,) = degrees_apart(1, f, g)
    return on_unit(terms.continuous(terms.abstraction([x], apply(f, apply(g, x))), side))


@rule
def one_sided(continuity: Fact, side: str) -> Conclusion:
    """A continuous operator is continuous on either side."""
    (f,) = parts(continuity.statement, Op.CONTINUOUS)
    same(continuity.statement, terms.continuous(f, "joint"))
    require(side in OPPOSITE, "it takes left or right")
    return on_unit(terms.continuous(f, side))


@rule
def two_sided(left: Fact, right: Fact) -> Conclusion:
    """A map of one argument that is continuous on both sides is continuous."""
    f = continuous_map(left, "left")
    same(continuous_map(right, "right"), f)
    return on_unit(terms.continuous(f, "joint"))


def of_sections(f: Term, kind: str) -> Term:
    """The statement that f is continuous in that way at each fixed value of its first argument."""
    (x,) = degrees_apart(1, f)
    return terms.bind(Op.FORALL, x, terms.continuous(apply(f, x), kind))


@rule
def sectionwise(statement: Term) -> Conclusion:
    """An operator is continuous on a side exactly when it is so with its first argument fixed."""
    (f,) = parts(statement, Op.CONTINUOUS)
    require(statement.data in OPPOSITE, "it takes left or right continuity")
    require(len(f.sort.arguments) > 1, "it takes several arguments")
    sections = of_sections(f, statement.data)
    both = implication(statement, sections), implication(sections, statement)
    return on_unit(conjunction(both))


@rule
def separately_continuous(f: Term, in_second: Fact, in_first: Fact, direction: Fact) -> Conclusion:
    """An operator that is continuous in each of its two arguments, and monotone in the second, is
    continuous."""
    require(f.sort is Sort.BINARY, "it takes an operator of two arguments")
    same(in_second.statement, of_sections(f, "joint"))
    same(in_first.statement, of_sections(transposed(f), "joint"))
    _rises(f, direction)
    return on_unit(terms.continuous(f, "joint"))


@rule
def agreeing(f: Term, equal: Fact, continuity: Fact) -> Conclusion:
    """An operator that equals a continuous one is continuous in the same way."""
    (g,) = parts(continuity.statement, Op.CONTINUOUS)
    require(f.sort is g.sort, "the numbers of arguments differ")
    same(equal.statement, equality(f, g))
    return on_unit(terms.continuous(f, continuity.statement.data))


def has_no_gap(f: Term) -> Term:
    """The statement that a map takes every value between f(0) and f(1)."""
    (c, x), ends = degrees_apart(2, f), (apply(f, ZERO), apply(f, ONE))
    is_between = conjunction([le(terms.meet(*ends), c), le(c, terms.join(*ends))])
    is_taken = terms.bind(Op.EXISTS, x, eq(apply(f, x), c))
    return terms.bind(Op.FORALL, c, implication(is_between, is_taken))


@rule
def without_gaps(f: Term, direction: Fact, onto: Fact) -> Conclusion:
    """A monotone map that takes every value between f(0) and f(1) is continuous."""
    require(f.sort is Sort.UNARY, "it takes a map of one argument")
    _rises(f, direction)
    same(onto.statement, has_no_gap(f))
    return on_unit(terms.continuous(f, "joint"))


def has_no_jump(f: Term, side: str, rises: bool) -> Term:
    """The statement that what bounds a monotone map on one side of a degree bounds it there too."""
    a, c, x = degrees_apart(3, f)

    def is_bounded(point: Term) -> Term:
        return le(apply(f, point), c) if rises == (side == "left") else le(c, apply(f, point))

    beside = terms.bind(Op.FORALL, x, implication(before(side, x, a), is_bounded(x)))
    premise = conjunction([has_room(side, a), beside])
    return terms.for_all([a, c], implication(premise, is_bounded(a)))


@rule
def without_jumps(statement: Term, direction: Fact, bounded: Fact) -> Conclusion:
    """A monotone map is continuous on a side if each value is the bound of those on that side."""
    (f,) = parts(statement, Op.CONTINUOUS)
    require(f.sort is Sort.UNARY, "it takes a map of one argument")
    require(statement.data in OPPOSITE, "it takes left or right continuity")
    same(bounded.statement, has_no_jump(f, statement.data, _rises(f, direction)))
    return on_unit(statement)
