"""The laws of some operations: enumerate terms, sort them on stored models, and prove the rest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from typing import Any

from exactfca.algebra.lattices import Chain
from exactfca.checker.briefly import decide
from exactfca.checker.verdicts import Verdict
from exactfca.claims.problem import Problem
from exactfca.claims.restating import restated
from exactfca.errors import InputError
from exactfca.explore.models import Conditions, Models
from exactfca.explore.pruning import DOWN, UP, Pruner, TreeLaw
from exactfca.explore.trees import Operation, Tree, extremes, of_size
from exactfca.explore.vocabulary import Words
from exactfca.logic import idioms, terms
from exactfca.logic.letters import free_name
from exactfca.logic.terms import Op, Sort, Term
from exactfca.runtime import deadline

MAX_CONDITIONS = 2
NONE: Conditions = frozenset()


class Loop:
    """The search for the laws of a vocabulary.

    `run` fills `laws` and `open`, so that both hold what was found if the time runs out.
    """

    def __init__(self, words: Words, problem: Problem, progress: Callable[[int], Any]) -> None:
        if problem.domain == "unit":
            raise InputError("discover sorts terms on finite lattices, which [0,1] alone excludes")
        if problem.known or any(v.sort is Sort.PARAMETER for v in problem.variables):
            raise InputError("discover takes given operators, but no given set, point or family")
        self.words, self.problem, self.progress = words, problem, progress
        self.standing = words.claim.trace().hypotheses
        for name in self.standing.keys() & words.conditions.keys():
            raise InputError(f"a hypothesis and a condition are both named {name!r}; rename one")
        self.parameters, self.kinds = dict(problem.parameters), dict(problem.kinds)
        self.laws: list[Verdict] = []
        self.open: list[Verdict] = []
        fixed = terms.variables(*self.standing.values())
        data = [t for t in self.parameters.values() if t.op is Op.VARIABLE and _is_data(t.sort)]
        self.variables = {v: Operation(v, is_variable=v not in fixed)() for v in data}
        self.free = [variable for variable in data if variable not in fixed]
        self.operations = [
            self._operation(term) for term in words.operations if term not in self.variables
        ]
        self.proper = [operation for operation in self.operations if not operation.of_lattice]
        self.sections = list(self._sections())
        self.spares = {variable: self._spare(variable) for variable in self.free}
        variables = terms.variables(*self.parameters.values(), *problem.variables)
        self.models = Models(problem, variables)
        self.entails = cache(self._entails)
        is_chain = problem.domain == "chain" or isinstance(problem.domain, Chain)
        self.pruner = Pruner(self.models, self.entails, is_chain)

    def _operation(self, term: Term) -> Operation:
        same = (end.operation for end in extremes(term.sort) if end.term is terms.plain(term))
        places = tuple(variable for variable in terms.variables(term) if variable in self.free)
        return next(same, None) or Operation(term, places)

    def _spare(self, variable: Term) -> Term:
        """One more parameter of its type."""
        name = free_name([f"{variable.data}2"], self.kinds)
        self.kinds[name] = self.kinds[variable.data]
        return self.parameters.setdefault(name, terms.variable(name, variable.sort))

    def _twin(self, variable: Term, *used: Term) -> Term:
        """Another variable of its sort, which these terms do not have."""
        alike = (
            v for v in self.free if v.sort is variable.sort and v not in terms.variables(*used)
        )
        return next(alike, self.spares[variable])

    def run(self, size: int) -> None:
        if not self._can_hold(NONE):
            raise InputError(f"no model was found that meets the hypotheses of {self.words.claim}")
        listed = list(self.words.conditions.values())
        sets = (frozenset(c) for k in range(MAX_CONDITIONS + 1) for c in combinations(listed, k))
        self.conditions = [*filter(self._can_hold, sets)]
        self._monotony()
        self._adjunctions()
        for law in self._distributions():
            self._settle(law)
        trees = list(self.variables.values())
        for level in range(1, size + 1):
            new = self._distinct(trees, [*of_size(level, self.operations, trees)])
            trees += new
            self._suppose(trees)
            for law in sorted(self._candidates(trees, new, size), key=self._complexity):
                self._settle(law)

    def _can_hold(self, conditions: Conditions) -> bool:
        if not self.models.allows(terms.FALSE, conditions):
            return True
        return bool(self._ask(terms.FALSE, conditions).counterexample)

    def _distinct(self, old: list[Tree], new: list[Tree]) -> list[Tree]:
        """The new trees that equal no earlier one, nor 0 or 1. The rest give the equations."""
        classes: dict[tuple[Sort, int], list[Tree]] = {}

        def alike(tree: Tree) -> list[Tree]:
            return classes.setdefault((tree.sort, self.models.values(tree)), [])

        ends = (end for sort in dict.fromkeys(tree.sort for tree in new) for end in extremes(sort))
        for tree in (*ends, *(tree for tree in old if not tree.sort.is_universe)):
            alike(tree).append(tree)
        kept = []
        for tree in sorted(new, key=lambda tree: -len({*tree.variables})):
            equations = (TreeLaw(tree, other, True) for other in alike(tree))
            if tree in extremes(tree.sort) or not any(map(self._settle, equations)):
                alike(tree).append(tree)
                kept.append(tree)
        return kept

    def _candidates(self, trees: list[Tree], new: list[Tree], size: int) -> Iterator[TreeLaw]:
        """The comparisons with a new tree that the models allow and a reader may want."""
        for place, tree in enumerate(new, len(trees) - len(new)):
            deadline.tick()
            for value in (*extremes(tree.sort), *self.sections):
                if value.sort is tree.sort and value is not tree:
                    yield from self._allowed(tree, value, True, size)
            for other in trees[:place]:
                if other.sort is tree.sort and other.size + tree.size < 2 * size:
                    yield from self._allowed(tree, other, True, size)
                    yield from self._allowed(tree, other, False, size)
                    yield from self._allowed(other, tree, False, size)

    def _allowed(self, low: Tree, high: Tree, is_equation: bool, size: int) -> Iterator[TreeLaw]:
        if (low.has_lattice or high.has_lattice) and not _is_balanced(low, high):
            return
        is_split = low.operation.of_lattice is Op.JOIN or high.operation.of_lattice is Op.MEET
        may_have_conditions = is_equation or low.size + high.size <= size
        for conditions in self.conditions if may_have_conditions else [NONE]:
            law = TreeLaw(low, high, is_equation, conditions)
            if (is_equation or not is_split) and self._is_allowed(law):
                yield law

    def _is_allowed(self, law: TreeLaw) -> bool:
        low, high, is_equation, conditions = law
        return self.models.is_below(low, high, conditions) and (
            not is_equation or self.models.is_below(high, low, conditions)
        )

    def _complexity(self, law: TreeLaw) -> tuple[Any, ...]:
        """Small and general laws come first; of renamed ones, that with the first parameters."""
        variables = law.low.variables + law.high.variables
        order = [self.free.index(variable.term) for variable in variables]
        size = law.low.size + law.high.size
        return size, len(law.conditions), not law.is_equation, -len({*variables}), order

    def _settle(self, law: TreeLaw) -> bool:
        """Whether it is not refuted. It is listed, unless it follows from earlier laws."""
        deadline.tick()
        if not self._is_allowed(law):
            return False
        if self.pruner.follows(law):
            return True
        if self._holds(self._turned(law).statement, law.conditions):
            self.pruner.add(law)
            return True
        return False

    def _turned(self, law: TreeLaw) -> TreeLaw:
        """An equation starts with the side that it says how to work out."""

        def rank(side: Tree) -> tuple[int, ...]:
            is_operation = side.operation in self.operations
            place = self.operations.index(side.operation) if is_operation else 0
            return not is_operation, bool(side.operation.of_lattice), -side.size, place

        is_backwards = law.is_equation and rank(law.high) < rank(law.low)
        return law._replace(low=law.high, high=law.low) if is_backwards else law

    def _holds(self, statement: Term, conditions: Conditions) -> bool:
        """Ask the checker, and list the answer unless it is a counterexample."""
        if not self.models.allows(statement, conditions):
            return False
        verdict = self._ask(statement, conditions)
        if not verdict.counterexample:
            listed = self.laws if verdict else self.open
            verdict.claim.name = f"{'law' if verdict else 'conjecture'}_{len(listed) + 1}"
            listed.append(verdict)
            self.progress(len(self.laws))
        return not verdict.counterexample

    def _entails(self, conditions: Conditions, statement: Term) -> bool:
        return self.models.allows(statement, conditions) and bool(self._ask(statement, conditions))

    def _ask(self, statement: Term, conditions: Conditions) -> Verdict:
        hypotheses = dict(self.standing)
        for name, condition in self.words.conditions.items():
            stem = re.sub(r"^(crisp|nonempty)_\d+$", r"\1", name)
            if condition in conditions:
                hypotheses[name if stem in hypotheses else stem] = condition
        used = terms.variables(statement, *hypotheses.values())
        parameters = {
            name: term
            for name, term in self.parameters.items()
            if not terms.free_variables(term).isdisjoint(used)
        }
        domain = self.problem.domain
        verdict = decide(
            restated(self.words.claim, "law", parameters, hypotheses, statement, domain, self.kinds)
        )
        if verdict.counterexample:
            self.models.add(verdict.counterexample)
        return verdict

    def _monotony(self) -> None:
        for operation in self.proper:
            for place, variable in enumerate(operation.places):
                if variable.sort.is_universe:
                    continue
                twin = self._twin(variable, operation.term)
                known = self.pruner.directions.setdefault((operation, place), [])
                sides = operation.term, terms.substitute(operation.term, {variable: twin})
                for conditions, direction in product(self.conditions, (UP, DOWN)):
                    law = terms.implication(terms.le(variable, twin), terms.le(*sides[::direction]))
                    is_new = not any(needed <= conditions for _, needed in known)
                    is_general = {*terms.variables(*conditions)}.isdisjoint(self.free)
                    if is_new and is_general and self._holds(law, conditions):
                        known.append((direction, conditions))

    def _adjunctions(self) -> None:
        """That A lies on one side of g(B) exactly when B lies on one side of f(A)."""
        for f, g in combinations(self.proper, 2):
            for A, B in product(f.places, g.places):
                is_apart = A is B or not (A in g.places or B in f.places)
                if is_apart and A.sort is g.term.sort and B.sort is f.term.sort:
                    other = self._twin(B, f.term, g.term) if A is B else B
                    first, second = (A, terms.substitute(g.term, {B: other})), (other, f.term)
                    for one, two in product((UP, DOWN), repeat=2):
                        p, q = terms.le(*first[::one]), terms.le(*second[::two])
                        both = terms.implication(p, q), terms.implication(q, p)
                        self._holds(terms.conjunction(both), NONE)

    def _distributions(self) -> Iterator[TreeLaw]:
        """These come early, since smaller laws that are harder to read follow from them."""
        meets_and_joins = [operation for operation in self.operations if operation.of_lattice]
        for f, inner, outer in product(self.proper, meets_and_joins, meets_and_joins):
            one = f(*map(self.variables.__getitem__, f.places))
            for place, A in enumerate(one.parts if outer.term.sort is one.sort else ()):
                C = self.variables.get(self._twin(A.term, f.term))
                if C and inner.term.sort is A.sort:
                    sides = one.with_part(place, inner(A, C)), outer(one, one.with_part(place, C))
                    yield from (TreeLaw(*sides, True, given) for given in self.conditions)

    def _sections(self) -> Iterator[Tree]:
        """The rows and columns of the relations. A tree may equal one; none is built on them."""
        for R, x in product(self.variables, repeat=2):
            for side in (0, 1) if len(R.sort.arguments) == 2 else ():
                if R.sort.arguments[side] is x.sort:
                    point = terms.fresh(R.sort.arguments[1 - side])
                    cell = terms.apply(R, *((point, x) if side else (x, point)))
                    section = Operation(terms.abstraction([point], cell), (R, x))
                    yield section(self.variables[R], self.variables[x])

    def _suppose(self, trees: list[Tree]) -> None:
        known = {tree.term: tree for tree in trees if tree.size <= MAX_CONDITIONS}
        for condition in self.words.conditions.values():
            op, sides = idioms.operation(condition)
            if op in (Op.LE, Op.EQ) and all(side in known for side in sides):
                low, high = map(known.__getitem__, sides)
                self.pruner.supposed[condition] = TreeLaw(low, high, op is Op.EQ)


def _is_data(sort: Sort) -> bool:
    return sort.is_relation or not sort.arguments


def _is_balanced(one: Tree, other: Tree) -> bool:
    """Whether both have the same sets and degrees, each once. The context may recur."""
    first, second = (
        [v for v in tree.variables if v.sort is tree.sort or len(v.sort.arguments) < 2]
        for tree in (one, other)
    )
    return {*first} == {*second} and len(first) == len(second) == len({*first})
