"""The search on [0,1]: give each unknown operator a formula, and ask for the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from exactfca.algebra.closed_forms import operator_and_parameters, with_closed_forms
from exactfca.algebra.lattices import UNIT
from exactfca.algebra.operators import Implication, Operator
from exactfca.claims.problem import Problem
from exactfca.errors import Undecided
from exactfca.evaluation.evaluator import Evaluator
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.reals.conditions import all_of
from exactfca.reals.continuity import discontinuity
from exactfca.reals.domain import Domain
from exactfca.reals.tidying import signs, simplest
from exactfca.refuter import oracle
from exactfca.refuter.answering import answer
from exactfca.refuter.functions.candidates import Candidate
from exactfca.refuter.functions.choosing import Choice, Chooser
from exactfca.refuter.functions.families import OPERATORS, kind_of
from exactfca.refuter.functions.templates import solved
from exactfca.refuter.interpreter import is_over_points
from exactfca.refuter.lifting import lifts
from exactfca.refuter.models import Model
from exactfca.refuter.sized_claims import SizedClaim
from exactfca.refuter.sizes import Size, fits, other_lattices_of
from exactfca.runtime import deadline

MAX_MEMBERS, SCREENED_MEMBERS = 6, 3
GLANCED_SIZES = 4


class Allowance(NamedTuple):
    """Seconds for one question to z3, and for all of them.

    At each size, the screen takes `steps`; and z3 is asked about `blind` choices that meet the
    hypotheses though the screen saw no failure. A formula has at most so many `signs`, and
    `templates` get so many seconds.
    """

    question: float
    total: float
    steps: int = 600
    blind: int = 10
    signs: int = 120
    templates: float = 0


class Interval:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.operators = [v for v in problem.variables if v.sort in OPERATORS]
        self._settled: set[Any] = set()
        self._solved: dict[Size, list[Choice]] = {}
        self._timed: set[tuple[Size, Allowance]] = set()

    @cached_property
    def _chooser(self) -> Chooser:
        kinds = {head: kind_of(self.problem, head) for head in self.operators}
        return Chooser(kinds, (*self.problem.premises, self.problem.goal))

    @cached_property
    def inherits_models(self) -> bool:
        """Whether a model on a chain is one here: nothing in the claim depends on the lattice."""
        tables = [sort for v in self.problem.variables for sort in v.sort.arguments]
        return not any(
            Sort.DEGREE in sort.bases() for sort in (*tables, *self._ranges)
        ) and not any(map(_depends_on_the_lattice, self.problem.subterms))

    @cached_property
    def is_searchable(self) -> bool:
        """There are formulas to try for modifiers and implications, but not for other maps."""
        sorts = (variable.sort for variable in self.problem.variables)
        has_formulas = all(sort in OPERATORS or is_over_points(sort) for sort in sorts)
        return has_formulas and not other_lattices_of(self.problem)

    @cached_property
    def _ranges(self) -> list[Sort]:
        """The sorts that its binders range over."""
        return [term.data for term in self.problem.subterms if term.op in terms.BINDERS]

    def learn(self, model: Model) -> None:
        """Take the tables of a model on a chain as patterns for more formulas."""
        for head in self.operators:
            self._chooser.learn(head, lifts(model.values[head]))

    def find(
        self, sizes: Iterable[Size], allowed: Allowance, thorough: bool = False
    ) -> Model | None:
        """A model of the first size that yields one.

        Unless it is `thorough`, z3 is not asked at larger sizes about a choice that it gave up on.
        """
        stuck: dict[Any, list[Size]] = {}
        for size in sizes:
            for choice, is_likely in self._choices(size, allowed):
                key = tuple(choice.values())
                if (size, key) in self._settled:
                    continue
                is_stuck = any(fits(smaller, size) for smaller in stuck.get(key, ()))
                seconds = None if is_likely else 0 if is_stuck else allowed.question
                try:
                    found = self._tried(choice, size, seconds, allowed)
                except Undecided:
                    if not thorough:
                        stuck.setdefault(key, []).append(size)
                    continue
                if found is not None:
                    return Model(UNIT, size, found | self._values(choice, shortest=True))
                self._settled.add((size, key))
        return None

    def _tried(self, choice: Choice, size: Size, seconds: float | None, allowed: Allowance) -> Any:
        """No choice of formulas may take up the time of all the others."""
        if not self.operators:
            return self._ask(self.problem.goal, size, choice, seconds)
        with deadline.attempt(allowed.total / 2):
            written = self._values(choice, shortest=False)
            formulas = (written[head].formula for head in self.operators)
            if all(signs(formula) <= allowed.signs for formula in formulas):
                values = self._values(choice, shortest=seconds is None)
                return self._ask(self.problem.goal, size, values, seconds)
        raise Undecided("the formulas are too hard")

    def glance(self, sizes: list[Size], allowed: Allowance, is_asked: bool) -> Model | None:
        """A quick look. Past the first size, z3 is only used if the sizes are asked for.

        It leaves out unknown implications, and quantifiers over sets if chains are searched too.
        """
        has_implication = any(head.sort is Sort.BINARY for head in self.operators)
        has_sets = any(sort.arguments for sort in self._ranges)
        if has_implication or (has_sets and self.problem.domain != "unit"):
            return None
        larger = sizes[1:][-1 if self.operators else -GLANCED_SIZES :]
        without_z3 = allowed if is_asked else allowed._replace(question=0)
        return self.find(sizes[:1], allowed) or self.find(larger, without_z3)

    def is_cleared(self, size: Size) -> bool:
        """Whether it is proved that there is no counterexample of just this size."""
        return (size, ()) in self._settled

    def is_satisfiable(self, sizes: Iterable[Size], allowed: Allowance) -> bool:
        for size in sizes:
            for choice, _ in self._choices(size, allowed, terms.FALSE):
                with suppress(Undecided):
                    values = self._values(choice, shortest=False)
                    if self._ask(terms.FALSE, size, values, allowed.question) is not None:
                        return True
        return False

    def _ask(self, goal: Term, size: Size, values: Choice, seconds: float | None) -> Any:
        """Without `seconds`, it is given the time that a confirmation would be."""
        chosen = {
            leaf: value.head if leaf.sort in OPERATORS else terms.constant(value, leaf.sort)
            for leaf, value in values.items()
        }
        is_shown = goal is self.problem.goal
        goal, *premises = (
            with_closed_forms(terms.substitute(statement, chosen))
            for statement in (goal, *terms.conjuncts(*self.problem.premises))
        )
        holds = Evaluator(UNIT, {}, {}, oracle.ORACLE)
        closed = [premise for premise in premises if _is_closed(premise)]
        if seconds is None and _is_closed(goal):
            closed, goal = [terms.negation(goal), *closed], terms.FALSE
        # Most choices of formulas are dropped here, and none of that is reported.
        if any((self.operators and oracle.is_false_law(law)) or not holds(law) for law in closed):
            return None
        rest = tuple(premise for premise in premises if premise not in closed)
        question = SizedClaim(rest, goal, size, self.problem.known)
        seconds = oracle.SECONDS if seconds is None else seconds
        return answer(question, seconds, oracle.ORACLE, is_shown)

    def _choices(
        self, size: Size, allowed: Allowance, goal: Term | None = None
    ) -> Iterator[tuple[Choice, bool]]:
        """Each with whether the screen saw the goal fail at it."""
        if not self.is_searchable:
            return
        if not self.operators:
            yield from ((member, False) for member in self._members)
            return
        premises, known = terms.conjunction(self.problem.premises), self.problem.known
        failure = terms.conjunction([premises, terms.negation(goal or self.problem.goal)])
        for member in self._screened_members:
            numbers = {leaf: terms.constant(value, leaf.sort) for leaf, value in member.items()}
            if self._chooser.can_screen(shown := terms.substitute(failure, numbers), size, known):
                likely = self._chooser.choices(shown, size, known, allowed.steps)
                yield from ((choice | member, True) for choice in likely)
        yield from ((choice, True) for choice in self._from_templates(size, allowed))
        others = islice(self._chooser.choices(premises, size, known, allowed.steps), allowed.blind)
        yield from ((choice | member, False) for choice in others for member in self._members)

    def _from_templates(self, size: Size, allowed: Allowance) -> list[Choice]:
        """They are solved once for each size and allowance, until there is an answer."""
        if allowed.templates and not self._solved.get(size) and (size, allowed) not in self._timed:
            self._timed.add((size, allowed))
            found = self._solved[size] = []
            choices = solved(
                self.problem, self.operators, self._chooser.marks, size, allowed.question
            )
            with suppress(Undecided), deadline.attempt(allowed.templates / len(self._solved) ** 2):
                found += islice(choices, 1)
        return self._solved.get(size, [])

    def _values(self, choice: Choice, shortest: bool) -> Choice:
        kinds: Any = self._chooser.kinds if self.operators else {}
        return choice | {head: _operator(choice[head], kinds[head], shortest) for head in kinds}

    @cached_property
    def _screened_members(self) -> list[Choice]:
        """The screen takes numbers, so it looks at a few simple members of the families."""
        where = all_of(operator.where for operator in self.problem.operators)
        return [
            {terms.variable(symbol.name, Sort.PARAMETER): value for symbol, value in point.items()}
            for point in Domain((), where).simple_members()[:SCREENED_MEMBERS]
        ]

    @cached_property
    def _members(self) -> list[Choice]:
        """z3 cannot ask for a discontinuous member of a family, so some are tried by name."""
        members: list[Choice] = [{}]
        for term in self.problem.subterms:
            if term.op is Op.CONTINUOUS and terms.variables(term) and not term.loose:
                with suppress(Undecided):
                    members += _telling_members(term)
        return members


@lru_cache(1024)
def _operator(candidate: Candidate, kind: Any, shortest: bool) -> Operator:
    """What is written out in the families is as short as it gets."""
    operator = candidate.operator(kind)
    if not shortest or candidate.known:
        return operator
    return kind.unchecked(formula=simplest(operator.formula, Domain(operator.variables)))


def _telling_members(continuous: Term) -> Iterator[Choice]:
    operator, parameters = operator_and_parameters(continuous.args[0])
    points = list(islice(Domain((), operator.where).simple_points(), MAX_MEMBERS))
    with suppress(Undecided):
        points[:0] = filter(
            None, [discontinuity(operator.formula, continuous.data, operator.where, operator.arity)]
        )
    for point in points:
        yield {t: point[s] for t, s in zip(parameters, operator.parameters, strict=True)}


def _is_closed(statement: Term) -> bool:
    """Whether it has neither variables nor points."""
    return not terms.has_points(statement) and not terms.free_variables(statement)


def _depends_on_the_lattice(term: Term) -> bool:
    """Only a given implication has a t-norm that is known to be the same on a closed chain."""
    if term.op is Op.TNORM:
        return not isinstance(term.args[0].data, Implication)
    return term.op in (Op.LABEL, Op.CONTINUOUS)
