"""Unknowns for the sets and maps that a claim quantifies over, where one value settles it."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from exactfca.claims.problem import Problem
from exactfca.evaluation.skolemising import skolemised
from exactfca.logic import terms
from exactfca.logic.terms import Sort, Term


def with_witnesses(problem: Problem) -> Problem:
    """A problem with the same counterexamples, in which such values are variables with names."""
    if not any(term.op in terms.BINDERS and term.data.arguments for term in problem.subterms):
        return problem
    taken = names_in(problem)

    def new(sort: Sort) -> Term:
        return terms.variable(take_name(sort, taken), sort)

    def restated(statement: Term, truth: bool) -> Term:
        as_written = skolemised(problem.written.get(statement, statement), truth, new)
        written[terms.lowered(as_written)] = as_written
        return terms.lowered(as_written)

    written = dict(problem.written)
    goal = restated(problem.goal, False)
    hypotheses = {name: restated(premise, True) for name, premise in problem.hypotheses.items()}
    if goal is problem.goal and hypotheses == problem.hypotheses:
        return problem
    return replace(problem, goal=goal, hypotheses=hypotheses, written=written)


def names_in(problem: Problem) -> set[str]:
    """The names of its parameters, symbols, universes and lattices."""
    bases = terms.base_sorts(*problem.parameters.values(), *problem.premises, problem.goal)
    return {*problem.parameters, *map(str, bases), *(str(v.data) for v in problem.variables)}


def take_name(sort: Sort, taken: set[str]) -> str:
    """A usual letter for a set, a relation or a map that is not yet taken, and now is."""
    letters = "fghk" if not sort.is_relation else "ABCDEFGH" if len(sort.arguments) == 1 else "RQPW"
    names = (letter + "'" * primes for primes in count() for letter in letters)
    name = next(name for name in names if name not in taken)
    taken.add(name)
    return name
