"""The theorem for a claim that is proved."""

from __future__ import annotations

from functools import partial

from exactfca.claims.problem import Problem
from exactfca.export import evaluating
from exactfca.export.declarations import Declarations
from exactfca.export.known_values import KnownValues
from exactfca.export.names import Names, Unexportable
from exactfca.export.proofs import Writer
from exactfca.export.statements import Statement
from exactfca.kernel import Fact, steps
from exactfca.kernel.domains import Setting
from exactfca.logic import terms
from exactfca.logic.terms import Op, Sort, Term


def theorem(problem: Problem, facts: tuple[Fact, ...], declarations: Declarations) -> str:
    """What follows the theorem's name: its binders, its conclusion and its proof."""
    statement = Statement(problem, declarations, (step.statement for step in steps(facts)))
    setting, goal = Setting.of(problem.domain, problem.subterms), terms.plain(problem.goal)
    writer = Writer(statement.frame, Names(statement.names.taken), statement.texts, facts)
    writer.conditions = problem.conditions
    whole = [fact for fact in facts if fact.statement is goal and fact.holds_in(setting)]
    stated = {part for h in statement.hypotheses for part in terms.subterms(h.statement)}
    if whole and whole[0].assumptions <= stated | statement.cores.keys():
        _offer(writer, statement, {})
        proof = writer.finished(writer.last(whole[0]))
    elif Sort.DEGREE in statement.frame.lattices:
        proof = _by_evaluation(statement)
    elif problem.universes:
        proof = _cell_by_cell(statement, writer)
    else:
        raise Unexportable("its proof takes [0,1] and a few finite chains one by one")
    lines = "".join(f"\n    {line}" for line in statement.binders())
    return f"{lines} :\n    {statement.conclusion} := {proof}"


def _offer(writer: Writer, statement: Statement, points: dict[Term, Term]) -> None:
    for hypothesis in statement.hypotheses:
        writer.offer(terms.substitute(hypothesis.statement, points), hypothesis.name)
    for core, proof in statement.cores.items():
        writer.offer(core, proof)


def _general(statement: Statement, variables: list[Term]) -> Term:
    """The hypotheses, one after the other, imply the goal, for all values of these variables."""
    claimed = terms.plain(statement.goal)
    for hypothesis in reversed(statement.hypotheses):
        claimed = Term(Op.IMPLIES, Sort.TRUTH, (hypothesis.statement, claimed))
    return terms.for_all(variables, claimed)


def _by_evaluation(statement: Statement) -> str:
    """Bound tables on a finite lattice: Lean goes through all values of the other parameters."""
    free = [p for p in statement.parameters if p not in statement.given]
    if any(parameter in statement.labels for parameter in free):
        raise Unexportable("Lean has no list of the labels on a finite chain")
    evaluating.require_small(statement.frame, _general(statement, free))
    reverted = [*(statement.texts[p] for p in free), *(h.name for h in statement.hypotheses)]
    source = "\n".join([*statement.binders(), statement.conclusion])
    lines = [f"subst {name}" for name in statement.given.values()]
    lines += [f"revert {' '.join(reverted)}"] * bool(reverted)
    return "\n  ".join(["by", *lines, evaluating.tactic(statement.frame, source)])


def _cell_by_cell(statement: Statement, writer: Writer) -> str:
    """Bound tables among numbers: the claim is one step of arithmetic about their cells."""
    known = statement.problem.known
    points = {head: known[head] for head in statement.given if not head.sort.arguments}
    free = [p for p in statement.parameters if p.sort in writer.frame.sizes and p not in points]
    _offer(writer, statement, points)
    premises = [(core, partial(str, proof)) for core, proof in statement.cores.items()]
    general = terms.substitute(_general(statement, free), points)
    proof = KnownValues(writer, known, statement.given).proof(general, *premises)
    last = " ".join([proof + writer.atoms(*free), *(h.name for h in statement.hypotheses)])
    return writer.finished(last, [f"subst {statement.given[point]}" for point in points])
