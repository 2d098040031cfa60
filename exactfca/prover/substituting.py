"""An equation by putting equal sets for equal sets, wherever they stand."""

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.logic import terms
from exactfca.logic.terms import BINDERS, Op, Role, Term
from exactfca.prover.clauses import Clause
from exactfca.prover.contexts import Context
from exactfca.prover.derived import chain, congruence, for_all, right
from exactfca.prover.matching import matches


def by_substitution(equation: Term, context: Context) -> Fact | None:
    """Both sides become one term when each assumed equation of sets is read towards its shorter
    side. The longest set goes first, so that a change inside it does not hide it."""
    rules = filter(_shortens_a_set, context.rules.concluding(Op.EQ))
    longest_first = sorted(rules, key=lambda rule: -_length(rule.low))
    first, second = (_shortest(side, longest_first) for side in equation.args)
    return chain(first, kernel.symmetric(second)) if right(first) is right(second) else None


def _length(term: Term) -> int:
    return sum(1 for _ in terms.subterms(term))


def _shortens_a_set(rule: Clause) -> bool:
    points = rule.variables
    is_of_sets = {*points} == {*terms.placeholders(rule.low)} and not rule.conditions
    is_of_sets &= bool(points) and all(point.sort.is_universe for point in points)
    is_derived = any(part.op in BINDERS for part in terms.subterms(rule.low))
    return is_of_sets and is_derived and _length(rule.high) < _length(rule.low)


def _shortest(degree: Term, rules: list[Clause]) -> Fact:
    links = [kernel.identical(degree)]
    for _ in range(_length(degree)):
        if not (link := next(filter(None, (_replaced(right(links[-1]), r) for r in rules)), None)):
            break
        links.append(link)
    return chain(*links)


def _replaced(degree: Term, rule: Clause) -> Fact | None:
    """The equation between a degree and the same with the rule applied throughout."""
    before, after = (terms.abstraction(rule.variables, side) for side in (rule.low, rule.high))
    hole = terms.fresh(before.sort)

    def with_hole(term: Term) -> Term:
        for binding in matches(rule.low, term):
            return terms.apply(hole, *(binding[point] for point in rule.variables))
        if term.op in (Op.INF, Op.SUP):
            bound = terms.fresh(term.data, Role.ARBITRARY)
            return terms.bind(term.op, bound, with_hole(term.at(bound)))
        is_open = term.op in (Op.APPLY, Op.MEET, Op.JOIN)
        return term.with_args(map(with_hole, term.args)) if is_open else term

    if (around := with_hole(degree)) is degree:
        return None
    points = {point: terms.fresh(point.sort, Role.ARBITRARY) for point in rule.variables}
    equal = for_all([*points.values()], rule.justify(points))
    return congruence(terms.abstraction([hole], around), before, after, equal)
