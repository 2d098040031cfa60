"""The tactics. Each yields its tries at the goal of an attempt: a fact, or None for a failure.

`efforts` puts them in order and sets their budgets.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

from exactfca import kernel
from exactfca.algebra.lattices import FiniteLattice
from exactfca.evaluation.evaluator import LARGE_LATTICE
from exactfca.evaluation.indexed import is_law
from exactfca.kernel import Fact, Unconfirmed, heads
from exactfca.kernel.domains import Setting
from exactfca.kernel.logic import denial
from exactfca.kernel.quantified import Quantified
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term
from exactfca.prover import (
    chasing,
    equations,
    familiar,
    ground,
    inner_points,
    instances,
    inverses,
    maps,
    operator_witnesses,
    solving,
)
from exactfca.prover.alternatives import alternatives
from exactfca.prover.attempts import Attempt, Effort, Facts, Tactic
from exactfca.prover.breakpoints import by_intervals
from exactfca.prover.cases import Cases
from exactfca.prover.chasing import Reach
from exactfca.prover.contexts import Context
from exactfca.prover.derived import use
from exactfca.prover.matching import law_as_pattern
from exactfca.prover.obligations import Obligation, by_parts
from exactfca.prover.products import Residuation
from exactfca.prover.redundancy import irredundant
from exactfca.prover.theory import Theory, theory_of
from exactfca.solvers.kept import PATIENCE

MAX_BUILDERS = 3


def evaluation(attempt: Attempt) -> Facts:
    """A closed assumption that is false in the one lattice proves anything."""
    if isinstance(attempt.domain, FiniteLattice) and attempt.goal is terms.FALSE:
        for assumed in filter(heads.is_closed_statement, attempt.theory.assumed):
            with suppress(Unconfirmed):
                denied = kernel.by_evaluation(denial(assumed), attempt.domain)
                yield kernel.contradict(kernel.assume(assumed), denied)


def continuity(attempt: Attempt) -> Facts:
    """Decide the continuity of a formula, before its t-norm and other laws are looked for."""
    goal = attempt.goal
    if goal.op is Op.CONTINUOUS and goal.args[0].op is Op.GIVEN:
        fact = attempt.theory.continuity(goal)
        yield fact if fact and fact.statement is goal else None


def arithmetic(attempt: Attempt, facts: int) -> Facts:
    """Ask a solver about a goal of numbers alone, with every operator unfolded."""
    if attempt.is_arithmetic:
        yield attempt.saturate(attempt.questions[-1], 0, facts)


def intervals(attempt: Attempt) -> Facts:
    """Ask a solver about a goal of numbers alone, between the breakpoints of its formulas."""
    if attempt.is_arithmetic and isinstance(attempt.domain, str):
        facts = [*map(kernel.assume, attempt.theory.assumed)]
        yield by_intervals(attempt.questions[-1], facts, attempt.effort.seconds)


def deduction(attempt: Attempt, steps: int) -> Facts:
    """Natural deduction, in each residuated pair."""
    for context in attempt.contexts:
        yield Cases(steps, 2).prove(attempt.goal, context, 0)


def irredundant_deduction(attempt: Attempt, steps: int) -> Facts:
    """Natural deduction without the rules that follow from the others, if there are such."""
    for context in attempt.contexts if steps else ():
        if (smaller := irredundant(context)) is not context:
            yield Cases(steps, 2).prove(attempt.goal, smaller, 0)


def deep_deduction(attempt: Attempt, steps: int) -> Facts:
    """Long deduction for nested infima, where saturation and the solvers are weakest."""
    if attempt.theory.pairs and not attempt.is_pointwise:
        yield from irredundant_deduction(attempt, steps)


def cases(attempt: Attempt, steps: int, tries: int, splits: int) -> Facts:
    """Deduction by cases. An attained infimum comes last: it needs a chain and finite universes."""
    for context in attempt.contexts if tries else ():
        if context.rules.concluding(Op.OR):
            yield Cases(steps, tries).prove(attempt.goal, context, splits)
        if attempt.theory.setting.is_ordered:
            yield Cases(6 * steps, 2).prove(attempt.goal, context, 0)
            yield Cases(steps, tries, attains=True).prove(attempt.goal, context, splits)


def laws_of_maps(attempt: Attempt, steps: int) -> Facts:
    """Deduction with the proved laws of maps on sets, and with a defined map made unknown."""

    def prove(goal: Term, context: Context) -> Fact | None:
        return Cases(steps, 40).prove(goal, context, 0)

    stated = terms.subterms(attempt.goal, *attempt.theory.assumed)
    ranges_over_sets = any(part.op in terms.BINDERS and part.data.is_relation for part in stated)
    for context in attempt.contexts:
        yield maps.with_lemmas(attempt.goal, context, prove)
        for builder in attempt.builders[:MAX_BUILDERS] if ranges_over_sets else ():
            yield maps.with_unknown_map(builder, attempt.goal, context, prove)


def light_saturation(attempt: Attempt, facts: int) -> Facts:
    """Narrow saturation, where deduction is weak: without residuation, and with labels."""
    theory = attempt.theory
    if not theory.pairs or any(head.op is Op.LABEL for head in theory.heads):
        yield attempt.saturate(attempt.questions[0], 0, facts)


def without_residuum(attempt: Attempt, tactic: Tactic) -> Facts:
    """A tactic, only for given operators that are not residuated, where deduction is costly."""
    if not attempt.theory.pairs and any(map(heads.is_given, attempt.theory.heads)):
        yield from tactic(attempt)


def saturation(attempt: Attempt, facts: Sequence[int]) -> Facts:
    """Saturation with so many facts at each breadth. A breadth with none is passed over."""
    for question, (breadth, limit) in product(attempt.questions, enumerate(facts)):
        yield attempt.saturate(question, breadth, limit) if limit else None


def blind_instances(attempt: Attempt, most: int, steps: int) -> Facts:
    """Deduction in a residuated pair, with instances of the assumed laws that no match suggests."""
    for pair in attempt.theory.pairs if attempt.goal.op is Op.LE else ():
        rules = attempt.theory.rules(pair, attempt.goal)
        yield instances.derive(attempt.goal, pair, rules, most, steps)


def completion(attempt: Attempt, with_pair: int, without: int) -> Facts:
    """Ordered rewriting, with so many steps if there is a residuated pair and if there is none."""
    goal, theory = attempt.goal, attempt.theory
    steps = with_pair if theory.pairs else without
    if steps and goal.op is Op.LE and goal.args[0].sort is Sort.DEGREE and attempt.is_pointwise:
        pairs: Sequence[Residuation | None] = [*theory.pairs] or [None]
        for pair in pairs:
            yield equations.derive(goal, pair, theory.rules(pair, goal), steps)


def other_statements(attempt: Attempt, effort: Effort) -> Facts:
    """Prove a statement that gives the goal, such as one of its disjuncts."""
    for statement, links in alternatives(attempt.goal, attempt.theory.assumed, attempt.domain):
        fact = effort.deduce(statement, attempt.theory)
        yield fact and ground.derive(attempt.goal, [fact, *links], "any")


def exploration(attempt: Attempt, most: int, steps: int, lemma: Effort, then: Effort) -> Facts:
    """Deduce further laws, each with the effort `lemma`, and `then` try the goal anew.

    Blind instances of the laws are tried before and after.
    """
    theory = attempt.theory
    if not theory.explored:
        yield from blind_instances(attempt, most, steps)
    theory.explore(lemma.deduce, attempt.goal)
    if theory.deduced:
        vars(attempt).pop("contexts", None)
        yield Attempt(attempt.goal, theory, then, attempt.builders).run()
        yield from blind_instances(attempt, most, steps)


def quantifiers(attempt: Attempt) -> Facts:
    """Leave the quantifiers in, for z3 and cvc5 to instantiate."""
    theory, light = attempt.theory, attempt.questions[0]
    domain = attempt.domain if isinstance(attempt.domain, str) else light.domain
    unfolded = (head for head in theory.heads if heads.formula_of(head) is not None)
    question = Quantified(attempt.goal, domain, frozenset(unfolded if domain != "any" else ()))
    yield kernel.conclude(
        question, theory.usable(question.unfolded, attempt.goal), attempt.effort.seconds
    )


def laws_of_arithmetic(attempt: Attempt) -> Facts:
    """`quantifiers`, only if an assumption has arithmetic, which the chase cannot read."""
    if any(part.op is Op.RELATION for part in terms.subterms(*attempt.theory.assumed)):
        yield from quantifiers(attempt)


def all_values(attempt: Attempt, most: int, only_on_arrays: bool = False) -> Facts:
    """In one finite lattice, evaluate a goal about degrees at all their values, if at most `most`.

    Only the laws of a large lattice are evaluated on arrays, where that is quicker than z3.
    """
    L, assumed = attempt.domain, attempt.theory.assumed
    if not isinstance(L, FiniteLattice) or (only_on_arrays and len(L) <= LARGE_LATTICE):
        return
    degrees = terms.variables(attempt.goal, *assumed)
    if any(degree.sort is not Sort.DEGREE for degree in degrees) or len(L) ** len(degrees) > most:
        return
    statement = attempt.goal
    for premise in reversed(assumed):
        statement = Term(Op.IMPLIES, Sort.TRUTH, (premise, statement))
    law = terms.for_all(degrees, statement)
    if heads.is_closed_statement(law) and (not only_on_arrays or not degrees or is_law(law)):
        with suppress(Unconfirmed):
            yield use(kernel.by_evaluation(law, L), degrees, *map(kernel.assume, assumed))


def all_grades(attempt: Attempt, most: int) -> Facts:
    """Ask z3, with each assumed law at all the grades of one finite lattice, or else at 0 and 1."""
    is_finite = isinstance(attempt.domain, FiniteLattice)
    if not (attempt.is_pointwise and (is_finite or attempt.goal is terms.FALSE)):
        return
    facts = []
    grades = [*map(terms.constant, attempt.domain)] if is_finite else [terms.ZERO, terms.ONE]
    for law in attempt.theory.assumed:
        places = len(law_as_pattern(law)[0])
        if len(grades) ** places > most:
            return
        facts += [use(kernel.assume(law), values) for values in product(grades, repeat=places)]
    yield solving.conclude(attempt.questions[-1], facts, 3 * attempt.effort.seconds)


class LemmaEfforts(NamedTuple):
    """The efforts for the lemmas that a proof of continuity rests on."""

    quick: Effort
    patient: Effort


def chase(attempt: Attempt, reaches: Sequence[Reach], lemmas: LemmaEfforts | None = None) -> Facts:
    """The chase, at each reach in turn. Without `lemmas`, continuity comes from the parts alone."""
    if reaches and chasing.is_about_operators(attempt.goal, attempt.theory):
        theory = attempt.theory
        known = tuple(theory.assumed), tuple(theory.deduced), theory.setting
        prove = partial(_lemma, lemmas, *known) if lemmas else None
        yield from map(chasing.Chasing(attempt.goal, theory, prove).attempt, reaches)


@lru_cache(1024)
def _lemma(
    efforts: LemmaEfforts,
    assumed: tuple[Term, ...],
    deduced: tuple[Fact, ...],
    setting: Setting,
    statement: Term,
    is_patient: bool = True,
) -> Fact | None:
    effort = efforts.patient if is_patient else efforts.quick
    operators = heads.applied_in(statement, *assumed)
    theory = Theory(assumed, operators, setting, effort.seconds, None, deduced)
    return effort.deduce(statement, theory)


def operator_laws(
    attempt: Attempt,
    exploring: Reach,
    lemmas: LemmaEfforts,
    after: Sequence[Reach],
    before: Sequence[Reach] = (),
) -> Facts:
    """The chase, `before` and `after` finding the familiar laws that the assumptions give.

    A residuum or an inverse is made an unknown operator instead, and the whole effort starts anew.
    """
    goal, theory = attempt.goal, attempt.theory
    if not chasing.is_about_operators(goal, theory):
        return
    if found := inverses.adjoint(goal, theory, exploring):
        yield inverses.derive(goal, theory.assumed, *found, partial(_afresh, attempt))
        return
    yield from chase(attempt, before, lemmas)
    explored = familiar.explored(theory, goal, exploring)
    yield from chase(Attempt(goal, explored, attempt.effort), after, lemmas)


def operator_witness(attempt: Attempt) -> Facts:
    """Prove "there is an operator" at each likely candidate."""
    goal = attempt.goal
    if goal.op is Op.EXISTS and goal.data.is_operator:
        for value in operator_witnesses.candidates(goal):
            fact = _afresh(attempt, goal.at(value), tuple(attempt.theory.assumed))
            yield fact and kernel.exhibit(goal, value, fact)


def _afresh(attempt: Attempt, statement: Term, assumed: tuple[Term, ...]) -> Fact | None:
    """Prove another statement from other assumptions, with the effort of an attempt."""
    setting, deduce = attempt.theory.setting, attempt.theory.deduce

    def meet(obligation: Obligation) -> Fact | None:
        known = (*assumed, *obligation.supposed)
        operators = tuple(heads.applied_in(statement, *known))
        theory = theory_of(known, operators, setting, attempt.effort.seconds, deduce)
        return Attempt(obligation.goal, theory, attempt.effort).run()

    return by_parts(statement, assumed, meet)


def inner_point(attempt: Attempt, most: int, with_z3: bool = True) -> Facts:
    """On [0,1], ask a solver with one instance of a law, its free degrees set to 1/2."""
    if attempt.domain == "unit" and attempt.is_pointwise:
        seconds = PATIENCE * attempt.effort.seconds
        yield inner_points.derive(attempt.goal, attempt.theory.assumed, most, seconds, with_z3)


def on_unit(attempt: Attempt, tactics: Sequence[Tactic]) -> Facts:
    """Some tactics, only on [0,1]."""
    for tactic in tactics if attempt.domain == "unit" else ():
        yield from tactic(attempt)
