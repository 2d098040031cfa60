"""Laws of given operators and of labels, proved from their definitions."""

from contextlib import suppress
from functools import lru_cache
from itertools import cycle

from sympy import Rational

from exactfca import kernel
from exactfca.algebra.domains import Domain, condition_of
from exactfca.algebra.lattices import UNIT, FiniteLattice
from exactfca.claims.claim import Claim
from exactfca.errors import InputError, Undecided
from exactfca.kernel import Fact, Unconfirmed, domains, heads
from exactfca.kernel.analysis import Analysis, Radicals
from exactfca.kernel.questions import Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import lemmas
from exactfca.prover.breakpoints import by_intervals
from exactfca.prover.deduction import is_compound
from exactfca.prover.matching import law_as_pattern
from exactfca.prover.obligations import Obligation, by_parts
from exactfca.reals.conditions import all_of
from exactfca.reals.domain import Domain as Cube
from exactfca.reals.generators import roots
from exactfca.reals.transcendental import is_algebraic

MAX_CASES = 500_000
_MEMBERS = 3
_SAMPLES = [
    [Rational(k, 12) for k in twelfths]
    for twelfths in [
        (6, 8, 9, 10),
        (9, 4, 6, 8),
        (11, 12, 2, 12),
        (0, 6, 3, 6),
        (12, 3, 0, 3),
        (12, 12, 0, 12),
    ]
]


@lru_cache(4096)
def law_of(name: str, law: Term, domain: Domain, seconds: float) -> Fact | None:
    """A law of given formulas, on [0,1], or of tables, on the lattice that is the domain."""
    if None in map(heads.operator_of, heads.applied_in(law)):
        return None
    if not isinstance(domain, FiniteLattice):
        fact = None if _fails_at_a_sample(law) else _from_definitions(law, "unit", seconds)
        return fact and kernel.lemma(name, fact)
    places = sum(part.op is Op.FORALL for part in terms.subterms(law))
    is_closed = all(domains.is_closed(domain, need) for need in domains.closure(law))
    with suppress(Unconfirmed):
        if is_closed and len(domain) ** places <= MAX_CASES:
            return kernel.lemma(name, kernel.by_evaluation(law, domain))
    return None


def _fails_at_a_sample(law: Term) -> bool:
    """Whether the law is false at one of a few simple points, which z3 may take seconds to find."""
    from exactfca.evaluation.evaluator import Evaluator

    degrees, law = law_as_pattern(law)
    unknowns = terms.variables(law)
    given = (head.data.where for head in terms.subterms(law) if head.op is Op.GIVEN)
    for member in Cube((), all_of(given)).simple_members()[:_MEMBERS]:
        parameters = {terms.variable(p.name, Sort.PARAMETER): value for p, value in member.items()}
        for sample in _SAMPLES:
            values = parameters | dict(zip(degrees, cycle(sample)))
            with suppress(Undecided, InputError):
                if {*unknowns} <= values.keys() and not Evaluator(UNIT, {}, values)(law):
                    return True
    return False


@lru_cache(1024)
def law_of_label(law: Claim, label: Term, domain: Domain) -> Fact | None:
    fact = _from_definitions(lemmas.statement(law, lemmas.Subjects(h=label)), domain, 5)
    return fact and kernel.lemma(law.name, fact)


def _from_definitions(statement: Term, domain: Domain, seconds: float) -> Fact | None:
    conditions = list(filter(None, map(condition_of, terms.subterms(statement))))

    def meet(obligation: Obligation) -> Fact | None:
        supposed, goal = obligation
        if is_compound(goal):
            return None
        facts = [kernel.assume(premise) for premise in (*conditions, *supposed)]
        facts += _label_facts(goal, *supposed, domain=domain)
        question = pointwise_question(goal, [fact.statement for fact in facts], domain)
        return kernel.conclude(question, facts, seconds) or by_intervals(question, facts, seconds)

    return by_parts(statement, conditions, meet)


def _label_facts(*statements: Term, domain: Domain) -> list[Fact]:
    values = [t for t in visible(*statements) if t.op is Op.APPLY and t.args[0].op is Op.LABEL]
    if domain != "chain":
        return [kernel.label_defined(value, domain) for value in values]
    if len(values) > 1:
        return [kernel.rounding_is_monotone(u, v) for u in values for v in values if u is not v]
    return [kernel.rounding_keeps(v, grade) for v in values for grade in heads.grades_near(v)]


def visible(*statements: Term) -> list[Term]:
    return list(terms.subterms(*statements, into_binders=False))


def pointwise_question(goal: Term, premises: list[Term], domain: Domain) -> Question:
    """The question with every operator unfolded, for whichever procedure can read them."""
    unfolded = heads.definable(heads.applied_in(goal, *premises), domain)
    formulas = [*map(heads.formula_of, unfolded)]
    formulas += [part.data for part in visible(goal, *premises) if part.op is Op.RELATION]
    formulas = [formula for formula in formulas if formula is not None]
    if not all(map(is_algebraic, formulas)):
        return Analysis(goal, domain, unfolded)
    return (Radicals if any(map(roots, formulas)) else Question)(goal, domain, unfolded)
