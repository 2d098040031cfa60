"""Residua and inverses of unknown operators, made unknown operators themselves.

A supremum that is adjoint to a map is fixed by that law. With a variable in its place, the other
tactics reason about it as about any residuum, and not about the terms of the supremum.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from exactfca import kernel
from exactfca.kernel import Fact
from exactfca.kernel.domains import Setting
from exactfca.kernel.order import outside
from exactfca.logic import terms
from exactfca.logic.shapes import shape
from exactfca.logic.terms import Op, Role, Sort, Term
from exactfca.prover import familiar
from exactfca.prover.chasing import Reach
from exactfca.prover.maps import folding, put_back
from exactfca.prover.theory import Theory

# From a goal and its assumptions.
Prove = Callable[[Term, tuple[Term, ...]], Fact | None]


def adjoint(goal: Term, theory: Theory, reach: Reach) -> tuple[Term, list[Fact]] | None:
    """The innermost supremum or infimum that is proved to be an adjoint, with its laws."""
    for operator in dict.fromkeys(_solving_operators(goal, *theory.assumed)):
        if laws := _laws(operator, familiar.general_laws(theory), theory.setting, reach):
            return operator, laws
    return None


def _solving_operators(*statements: Term) -> Iterator[Term]:
    """The operators that give the greatest or the least solution of an inequality, as an inverse
    and a residuum do."""
    for part in terms.subterms(*statements, into_binders=False):
        if part.op in terms.BINDERS and part.data is Sort.DEGREE:
            body = part.at(bound := terms.fresh(Sort.DEGREE))
            yield from _solving_operators(body)
            is_solving = body.op is Op.ITE and body.args[0].op is Op.LE and body.args[1] is bound
            if is_solving and part.op in (Op.INF, Op.SUP):
                frame, holes, parts = shape(part)
                operator = terms.abstraction(
                    holes[:-1], terms.substitute(frame, {holes[-1]: parts[-1]})
                )
                if operator.sort in (Sort.UNARY, Sort.BINARY) and not terms.placeholders(operator):
                    yield operator


def _candidate_laws(operator: Term) -> Iterator[tuple[str, Term]]:
    """That all degrees up to it are solutions, and that it is an inverse on either side."""
    x, *points = (terms.fresh(Sort.DEGREE) for _ in range(len(operator.sort.arguments) + 1))
    value = terms.apply(operator, *points)
    test, within = value.at(x).args[0], outside(value, value, x)
    both = terms.conjunction([terms.implication(test, within), terms.implication(within, test)])
    yield "adjunction", terms.for_all([*points, x], both)
    yield "inverse", terms.for_all(points, terms.eq(*value.at(value).args[0].args))
    moved = [side for side in test.args if side is not points[-1]]
    if len(moved) == len(points) == 1:
        yield "inverse", terms.for_all([x], terms.eq(terms.apply(operator, *moved), x))


@lru_cache(64)
def _laws(operator: Term, assumed: tuple[Term, ...], setting: Setting, reach: Reach) -> list[Fact]:
    explorer = familiar.Explorer(assumed, setting, reach)
    (name, adjunction), *others = _candidate_laws(operator)
    if fact := explorer.prove(adjunction):
        explorer.found.append(kernel.lemma(name, fact))
        for law in others if operator.sort is Sort.UNARY else ():
            explorer.learn(*law)
    return explorer.found


def derive(
    goal: Term, assumed: Sequence[Term], operator: Term, laws: list[Fact], prove: Prove
) -> Fact | None:
    """A proof in which the operator is unknown but for its laws."""
    unknown = _unknown_for(operator)
    fold = folding(operator, unknown)
    known = {fold(fact.statement): fact for fact in (*map(kernel.assume, assumed), *laws)}
    proof = prove(fold(goal), tuple(known))
    return proof and put_back(proof, unknown, operator, known)


@lru_cache(256)
def _unknown_for(operator: Term) -> Term:
    """The same each time, so that what is found of it is remembered."""
    return terms.fresh(operator.sort, Role.ARBITRARY)
