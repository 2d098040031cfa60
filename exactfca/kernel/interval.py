"""The rules that use the density of [0,1], its completeness, and the continuity of a map."""

from exactfca.kernel.continuity import (
    OPPOSITE,
    before,
    continuous_map,
    has_room,
    less,
    on_unit,
)
from exactfca.kernel.facts import Conclusion, Fact, require, rule
from exactfca.kernel.logic import apart, degrees_apart
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term, apply, conjunction, eq, implication, le


@rule
def dense() -> Conclusion:
    """Between two degrees lies a third."""
    a, b, c = degrees_apart(3)
    between = terms.bind(Op.EXISTS, c, conjunction([less(a, c), less(c, b)]))
    return on_unit(terms.for_all([a, b], implication(less(a, b), between)))


@rule
def intermediate_value(first: Fact, second: Fact) -> Conclusion:
    """If continuous maps have f(a) <= g(a) and g(b) <= f(b), they meet between a and b."""
    f, g = continuous_map(first, "joint"), continuous_map(second, "joint")
    a, b, x = degrees_apart(3, f, g)
    cross = conjunction([le(apply(f, a), apply(g, a)), le(apply(g, b), apply(f, b))])
    is_between = le(terms.meet(a, b), x), le(x, terms.join(a, b))
    meet = terms.bind(Op.EXISTS, x, conjunction([*is_between, eq(apply(f, x), apply(g, x))]))
    return on_unit(terms.for_all([a, b], implication(cross, meet)))


@rule
def persists(first: Fact, second: Fact) -> Conclusion:
    """If f and g are continuous on a side, f(a) < g(a) stays true some way to that side of a."""
    f = continuous_map(first, *OPPOSITE)
    g = continuous_map(second, side := first.statement.data)
    a, d, x = degrees_apart(3, f, g)
    low, high = (d, a) if side == "left" else (a, d)
    is_near = conjunction([le(low, x), le(x, high)])
    nearby = terms.bind(Op.FORALL, x, implication(is_near, less(apply(f, x), apply(g, x))))
    stretch = terms.bind(Op.EXISTS, d, conjunction([before(side, d, a), nearby]))
    premise = conjunction([has_room(side, a), less(apply(f, a), apply(g, a))])
    return on_unit(terms.bind(Op.FORALL, a, implication(premise, stretch)))


@rule
def in_the_limit(extremum: Term, first: Fact, second: Fact) -> Conclusion:
    """If f <= g at each term of a supremum, and both are left-continuous, then f <= g at the
    supremum. So too for an infimum and right continuity."""
    is_extremum = extremum.op in (Op.INF, Op.SUP) and extremum.sort is Sort.DEGREE
    require(is_extremum, "it takes an infimum or a supremum in the main lattice")
    side = "left" if extremum.op is Op.SUP else "right"
    f, g = continuous_map(first, side), continuous_map(second, side)
    point = apart(extremum.data, extremum, f, g)
    at_term, at_limit = (le(apply(f, x), apply(g, x)) for x in (extremum.at(point), extremum))
    return on_unit(implication(terms.bind(Op.FORALL, point, at_term), at_limit))
