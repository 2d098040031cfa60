"""Which formula or table a head stands for."""

from collections.abc import Iterable
from functools import lru_cache

import sympy

from exactfca.algebra.adjoints import closed_tnorm
from exactfca.algebra.domains import Domain
from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.labels import TRAPEZOID, TRAPEZOID_VARIABLES
from exactfca.algebra.operators import Operator
from exactfca.errors import Undecided
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.numbers.degrees import substitute

CONTINUITY = frozenset(["the analysis of continuity"])
TRAPEZOID_HEAD = Operator.unchecked(
    name="trapezoid",
    arity=3,
    formula=substitute(TRAPEZOID, dict(zip(TRAPEZOID_VARIABLES, terms.symbols(3), strict=True))),
).head


def unrounded(application: Term) -> Term:
    """The exact value of a label at a degree."""
    label, degree = application.args
    return terms.apply(TRAPEZOID_HEAD, degree, *label.args)


def is_given(head: Term) -> bool:
    return head.op is Op.GIVEN or (head.op is Op.TNORM and head.args[0].op is Op.GIVEN)


@lru_cache(1024)
def operator_of(head: Term) -> Operator | None:
    """The formula or table behind a head, if it has one."""
    if head.op is Op.GIVEN:
        return head.data
    return closed_tnorm(head.args[0].data) if is_given(head) else None


def formula_of(head: Term) -> sympy.Expr | None:
    """The formula behind a head; None for a table or an unknown."""
    operator = operator_of(head)
    return None if operator is None else operator.formula


@lru_cache(1 << 14)
def tnorms_in(term: Term) -> frozenset[Term]:
    inner = frozenset().union(*map(tnorms_in, term.args))
    return inner | {term} if term.op is Op.TNORM else inner


@lru_cache(1024)
def is_right_continuous(given: Term) -> bool:
    """Whether a formula is known to be right-continuous in its last argument."""
    from exactfca.reals.continuity import discontinuity

    try:
        return discontinuity(given.data.formula, "right", given.data.where) is None
    except Undecided:
        return False


def arity(head: Term) -> int:
    return len(head.sort.arguments)


def parameters_of(head: Term) -> tuple[Term, ...]:
    return (head.args[0] if head.op is Op.TNORM else head).args


@lru_cache(1024)
def is_linear(head: Term) -> bool:
    """Whether the head is a formula whose pieces are all linear."""

    def bends(node: sympy.Basic) -> bool:
        if node.is_Mul:
            return sum(not factor.is_Rational for factor in node.args) > 1
        return node.is_Pow or isinstance(node, sympy.exp | sympy.log | sympy.CRootOf)

    formula = formula_of(head)
    return formula is not None and not any(map(bends, sympy.preorder_traversal(formula)))


def grades_near(application: Term) -> list[Term]:
    """Grades of any even chain that the value of a label is worth comparing with."""
    label, degree = application.args
    a, b = label.args
    one_less_distance = (
        terms.apply(lukasiewicz.head, *pair) for pair in [(a, degree), (degree, b)]
    )
    return [terms.ZERO, terms.ONE, degree, *one_less_distance]


def applied_in(*statements: Term) -> list[Term]:
    """The operators that are applied to degrees."""
    return list(dict.fromkeys(head for statement in statements for head in _applied_in(statement)))


@lru_cache(4096)
def _applied_in(statement: Term) -> list[Term]:
    found = (part.args[0] for part in terms.subterms(statement) if part.op is terms.Op.APPLY)
    return [head for head in dict.fromkeys(found) if head.sort.is_operator and not head.loose]


def definable(found: Iterable[Term], domain: Domain) -> frozenset[Term]:
    """The heads among these that have a definition in the domain, and those that labels use."""
    defined = {
        candidate for candidate in found if candidate.op is Op.LABEL or operator_of(candidate)
    }
    if any(definition.op is Op.LABEL for definition in defined):
        defined |= {TRAPEZOID_HEAD, lukasiewicz.head}
    return frozenset(defined if domain != "any" else ())


def is_closed_statement(statement: Term) -> bool:
    """Whether it speaks only of given operators and constants."""
    has_unknown = any(part.op in (Op.VARIABLE, Op.WITNESS) for part in terms.subterms(statement))
    return not has_unknown and {*terms.base_sorts(statement)} <= {Sort.TRUTH, Sort.DEGREE}
