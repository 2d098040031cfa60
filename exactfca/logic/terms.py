"""Building terms, and taking them apart. `nodes` lists what a term can be.

Every term is β-reduced and η-contracted. Order, equality, meet and join of sets and relations are
definitions over those of degrees, and `lowered` writes all definitions out.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

from sympy import S, Symbol

from exactfca.logic.nodes import BINDERS as BINDERS
from exactfca.logic.nodes import Op as Op
from exactfca.logic.nodes import Term as Term
from exactfca.logic.nodes import apply as apply
from exactfca.logic.nodes import contracted
from exactfca.logic.sorts import Sort as Sort
from exactfca.logic.sorts import function
from exactfca.numbers.degrees import symbols as symbols

_serials = count()


class Role(Enum):
    """Why there is a variable that no user has named."""

    PLACEHOLDER = "?{}"  # It is about to be bound, or filled by a match: a metavariable.
    ARBITRARY = "!{}"  # A proof holds for any value of it: an eigenvariable.
    CORE_START = "{}.a"
    CORE_END = "{}.b"

    __hash__ = object.__hash__


class Internal(NamedTuple):
    """The name of such a variable. It equals no name of a user's."""

    role: Role
    key: Any

    def __str__(self) -> str:
        return self.role.value.format(self.key)


def variable(name: str | Symbol | Internal, sort: Sort) -> Term:
    return Term(Op.VARIABLE, sort, (), name)


def fresh(sort: Sort, role: Role = Role.PLACEHOLDER) -> Term:
    """A variable that occurs nowhere else."""
    return variable(Internal(role, next(_serials)), sort)


def placeholder(key: Any, sort: Sort) -> Term:
    """The same placeholder each time that this key is given."""
    return variable(Internal(Role.PLACEHOLDER, key), sort)


def role_of(term: Term) -> Role | None:
    return term.data.role if type(term.data) is Internal else None


def is_placeholder(term: Term) -> bool:
    return role_of(term) is Role.PLACEHOLDER


def constant(value: Any, sort: Sort = Sort.DEGREE) -> Term:
    return Term(Op.CONSTANT, sort, (), value)


@cache
def bottom(lattice: Sort) -> Term:
    return constant(S.Zero, lattice)


@cache
def top(lattice: Sort) -> Term:
    return constant(S.One, lattice)


def neutral(op: Op, lattice: Sort) -> Term:
    """The infimum, or the supremum, of no degrees: 1 or 0."""
    return top(lattice) if op is Op.INF else bottom(lattice)


ZERO, ONE = bottom(Sort.DEGREE), top(Sort.DEGREE)
TRUE, FALSE = constant(True, Sort.TRUTH), constant(False, Sort.TRUTH)


def witness(binder: Term) -> Term:
    """A fixed choice, if there is any: an example for "exists", a counterexample for "forall",
    and a point at which an infimum or a supremum is attained."""
    return Term(Op.WITNESS, binder.data, (binder,))


def tnorm(implication: Term) -> Term:
    return Term(Op.TNORM, Sort.BINARY, (implication,))


def meet(a: Term, b: Term) -> Term:
    return _pointwise(Op.MEET, a, b) if a.sort.arguments else Term(Op.MEET, a.sort, (a, b))


def join(a: Term, b: Term) -> Term:
    return _pointwise(Op.JOIN, a, b) if a.sort.arguments else Term(Op.JOIN, a.sort, (a, b))


def le(a: Term, b: Term) -> Term:
    return _pointwise(Op.LE, a, b) if a.sort.arguments else Term(Op.LE, Sort.TRUTH, (a, b))


def eq(a: Term, b: Term) -> Term:
    return _pointwise(Op.EQ, a, b) if a.sort.arguments else Term(Op.EQ, Sort.TRUTH, (a, b))


def _pointwise(op: Op, a: Term, b: Term) -> Term:
    return apply(_lifted(op, a.sort), a, b)


@cache
def _lifted(op: Op, sort: Sort) -> Term:
    """Meet, join, order or equality of functions: a definition whose name is the op."""
    f, g, points = fresh(sort), fresh(sort), [*map(fresh, sort.arguments)]
    values = apply(f, *points), apply(g, *points)
    if op in (Op.LE, Op.EQ):
        return definition(op, [f, g], for_all(points, Term(op, Sort.TRUTH, values)))
    return definition(op, [f, g, *points], Term(op, sort.codomain, values))


def ite(test: Term, yes: Term, no: Term) -> Term:
    return yes if test is TRUE else no if test is FALSE else Term(Op.ITE, yes.sort, (test, yes, no))


def continuous(head: Term, kind: str) -> Term:
    return Term(Op.CONTINUOUS, Sort.TRUTH, (head,), kind)


def negation(p: Term) -> Term:
    return p.args[0] if p.op is Op.NOT else Term(Op.NOT, Sort.TRUTH, (p,))


def conjunction(parts: Iterable[Term]) -> Term:
    return _connect(Op.AND, TRUE, parts)


def disjunction(parts: Iterable[Term]) -> Term:
    return _connect(Op.OR, FALSE, parts)


def _connect(op: Op, unit: Term, parts: Iterable[Term]) -> Term:
    flat = [q for p in parts for q in (p.args if p.op is op else (p,)) if q is not unit]
    return Term(op, Sort.TRUTH, tuple(flat)) if len(flat) > 1 else flat[0] if flat else unit


def conjuncts(*statements: Term) -> Iterator[Term]:
    for statement in statements:
        if statement.op is Op.AND:
            yield from conjuncts(*statement.args)
        elif statement.op is Op.NAMED:
            yield from conjuncts(statement.args[0])
        elif statement is not TRUE:
            yield statement


def implication(p: Term, q: Term) -> Term:
    return q if p is TRUE else Term(Op.IMPLIES, Sort.TRUTH, (p, q))


def bind(op: Op, bound: Term, body: Term) -> Term:
    """The λ, inf, sup, forall or exists of a body over one of its variables.

    The infimum or supremum of sets is taken point by point.
    """
    if op in (Op.INF, Op.SUP) and body.sort.arguments:
        point = fresh(body.sort.arguments[0])
        return bind(Op.LAMBDA, point, bind(op, bound, apply(body, point)))
    sort = function(bound.sort, body.sort) if op is Op.LAMBDA else body.sort
    return contracted(Term(op, sort, (_closed(body, bound, 0, {}),), bound.sort))


def _closed(term: Term, bound: Term, depth: int, done: dict[tuple[Term, int], Term]) -> Term:
    if term is bound:
        return Term(Op.BOUND, bound.sort, (), depth)
    if bound not in free_variables(term):
        return term
    if (term, depth) not in done:
        inner = depth + (term.op in BINDERS)
        done[term, depth] = term.with_args([_closed(a, bound, inner, done) for a in term.args])
    return done[term, depth]


def bind_all(op: Op, bound: Iterable[Term], body: Term) -> Term:
    """Nested binders of one kind over several variables, the first outermost."""
    for innermost in reversed(list(bound)):
        body = bind(op, innermost, body)
    return body


def for_all(bound: Iterable[Term], body: Term) -> Term:
    return bind_all(Op.FORALL, bound, body)


def abstraction(bound: Iterable[Term], body: Term) -> Term:
    """The function that takes these variables to the body."""
    return bind_all(Op.LAMBDA, bound, body)


def definition(name: str, parameters: Iterable[Term], body: Term) -> Term:
    """A head that reports call by name. It means the function from the parameters to the body."""
    meaning = abstraction(parameters, body)
    return Term(Op.DEFINED, meaning.sort, (meaning,), name)


def head_of(term: Term) -> Term:
    return term.args[0] if term.op is Op.APPLY else term


def unfolded(term: Term) -> Term:
    """The term with the definitions and laws at its top written out; those inside it stay."""
    while not term.is_plain and (head := head_of(term)).op in (Op.DEFINED, Op.NAMED):
        term = apply(head.args[0], *(term.args[1:] if head is not term else ()))
    return term


@lru_cache(1 << 16)
def lowered(term: Term, keeps_laws: bool = True) -> Term:
    """The term with every definition written out, for the engines that work on points."""
    if term.is_plain:
        return term
    if term.op is Op.DEFINED or (term.op is Op.NAMED and not keeps_laws):
        return lowered(term.args[0], keeps_laws)
    return term.with_args([lowered(arg, keeps_laws) for arg in term.args])


def plain(term: Term) -> Term:
    """The term without any names. Two terms with one plain form mean the same."""
    return term if term.is_plain else lowered(term, False)


def rewrite(term: Term, rule: Callable[[Term], Term | None]) -> Term:
    """Replace each outermost subterm for which the rule gives a term."""
    return _rewritten(term, rule, {})


def _rewritten(term: Term, rule: Callable[[Term], Term | None], done: dict[Term, Term]) -> Term:
    if term not in done:
        done[term] = rule(term) or term.with_args([_rewritten(a, rule, done) for a in term.args])
    return done[term]


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace closed subterms by closed terms, all at once."""
    return rewrite(term, values.get) if values else term


def with_sorts(term: Term, bases: Mapping[Sort, Sort]) -> Term:
    """The same term over other universes and lattices."""

    @cache
    def visit(part: Term) -> Term:
        data = part.data.replaced(bases) if part.op in BINDERS else part.data
        return Term(part.op, part.sort.replaced(bases), tuple(map(visit, part.args)), data)

    return visit(term)


def subterms(*terms: Term, into_binders: bool = True) -> Iterator[Term]:
    """Each subterm once, parents first and left to right."""
    seen: set[Term] = set()
    stack = list(reversed(terms))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            if into_binders or term.op not in BINDERS:
                stack.extend(reversed(term.args))


def variables(*terms: Term) -> list[Term]:
    """The variables in some terms, from left to right."""
    return [term for term in subterms(*terms) if term.op is Op.VARIABLE]


@lru_cache(1 << 16)
def free_variables(term: Term) -> frozenset[Term]:
    if term.op is Op.VARIABLE:
        return frozenset([term])
    return frozenset().union(*map(free_variables, term.args))


@lru_cache(1 << 16)
def placeholders(term: Term) -> tuple[Term, ...]:
    """The placeholders in a term, from left to right."""
    if term.op is Op.VARIABLE:
        return (term,) if is_placeholder(term) else ()
    return tuple(dict.fromkeys(hole for arg in term.args for hole in placeholders(arg)))


def base_sorts(*terms: Term) -> list[Sort]:
    """The universes, lattices and other base sorts that some terms speak of, from left to right."""
    return list(dict.fromkeys(base for term in terms for base in _base_sorts(term)))


def has_points(*terms: Term) -> bool:
    """Whether some terms speak of a universe, as a point, a set or a relation does."""
    return any(sort.is_universe for sort in base_sorts(*terms))


@lru_cache(4096)
def _base_sorts(term: Term) -> list[Sort]:
    found = dict.fromkeys(part.data if part.op in BINDERS else part.sort for part in subterms(term))
    return [base for sort in found for base in sort.bases()]
