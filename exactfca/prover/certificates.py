"""A proof as SMT-LIB scripts, and their check by a second solver."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import product

from sympy import Symbol

from exactfca import kernel
from exactfca.algebra.operators import Operator
from exactfca.claims.problem import Problem
from exactfca.errors import Undecided
from exactfca.kernel import Fact, heads
from exactfca.kernel.analysis import Analysis
from exactfca.kernel.questions import LongQuestion, Question
from exactfca.logic import terms
from exactfca.logic.terms import Op, Term
from exactfca.reals.conditions import all_of, any_of, in_unit, negated
from exactfca.reals.definedness import undefined
from exactfca.solvers import second_solver
from exactfca.solvers.smt import Script

FORMAT_VERSION = 1
_GROUND = {
    *("truth", "discharge", "modus_ponens", "conjoin", "conjunct", "disjoin", "cases"),
    *("excluded_middle", "deny", "contradict", "explode", "identical", "symmetric", "branch"),
    *("reflexive", "weaken", "transitive", "antisymmetric", "least", "greatest", "nontrivial"),
    *("part_bound", "below_meet", "join_below"),
}


def certificates(problem: Problem, facts: Sequence[Fact]) -> dict[str, str]:
    """A file for each solver's step, and for each stretch of steps by logic and order alone."""
    every = list(kernel.steps(facts))
    ground = set(filter(_is_ground, every))
    ends = {*facts, *(source for step in every if step not in ground for source in step.sources)}
    solved = [
        s for s in every if s.rule == "by_solver" and not isinstance(s.arguments[0], Analysis)
    ]
    checked = {*solved, *(ends & ground)}
    stems = {f: f"step-{n:03}" for n, f in enumerate(filter(checked.__contains__, every), 1)}
    hypotheses = {
        part: name
        for name, hypothesis in problem.hypotheses.items()
        for part in (terms.plain(hypothesis), *terms.conjuncts(terms.plain(hypothesis)))
    }

    def origin(fact: Fact) -> str:
        if fact in stems:
            return stems[fact]
        if fact.rule == "assume":
            name = hypotheses.get(fact.statement)
            return f"from the hypothesis {name}" if name else "assumed"
        if fact.rule == "by_solver":
            return f"by {fact.arguments[0].checked_by}, in no file"
        law = f"the lemma {fact.arguments[0]}, " if fact.rule == "lemma" else ""
        if law or len(fact.sources) == 1:
            return (law or f"by the rule {fact.rule}, of: ") + origin(fact.sources[0])
        return f"by the rule {fact.rule}"

    files = dict(_side_conditions(problem.subterms, solved))
    for fact, stem in stems.items():
        if fact in ground:
            question: Question
            question, premises = LongQuestion(fact.statement, "any"), _premises(fact, ground)
        else:
            question, premises = fact.arguments[0], {s.statement: s for s in fact.sources}
        remarks = [f"To show: {fact.statement}"]
        remarks += [
            f"p.{number} ({origin(source)}): {premise}"
            for number, (premise, source) in enumerate(premises.items())
        ]
        files[stem] = _file(remarks, question.script(list(premises)))
    return files


def _is_ground(step: Fact) -> bool:
    """Whether a solver that knows the lattice order, and takes binders for atoms, can follow it."""
    if step.rule != "substitute":
        return step.rule in _GROUND
    predicate, replaced = step.arguments[:2]
    if replaced.sort.arguments:
        return False
    body = predicate.args[0] if predicate.op is Op.LAMBDA else terms.TRUE
    holding = (part for part in terms.subterms(body) if part.loose)
    return not any(
        part.op in (*terms.BINDERS, Op.WITNESS) or part.sort.arguments for part in holding
    )


def _premises(end: Fact, ground: set[Fact]) -> dict[Term, Fact]:
    """What a stretch starts from. A premise holds only under the suppositions that it was derived
    from, so it is stated with those that the stretch takes back."""
    premises: dict[Term, Fact] = {}
    steps, seen = [end], {end}
    for step in steps:
        if step in ground:
            steps += [source for source in step.sources if source not in seen]
            seen.update(step.sources)
        elif step.statement not in (supposed := step.assumptions - end.assumptions):
            condition = terms.conjunction(sorted(supposed, key=str))
            premises.setdefault(terms.implication(condition, step.statement), step)
    return premises


def _side_conditions(stated: list[Term], solved: list[Fact]) -> Iterator[tuple[str, str]]:
    """A file for each formula, to show what every step assumes: that it has a value in [0,1]."""
    used = [*stated, *(h for fact in solved for h in sorted(fact.arguments[0].unfolded, key=str))]
    operators = dict.fromkeys(heads.operator_of(h) for h in used if heads.is_given(h))
    formulas = [
        operator for operator in operators if operator is not None and operator.formula is not None
    ]
    for number, operator in enumerate(formulas, 1):
        try:
            script = _has_no_fault(operator)
        except Undecided:
            continue
        remark = f"To show: {operator.formula} is defined, and in [0,1], on all of [0,1]."
        yield f"side-condition-{number:03}", _file([remark], str(script))


def _has_no_fault(operator: Operator) -> Script:
    script = Script()
    symbols: tuple[Symbol, ...] = (*operator.variables, *operator.parameters)
    names = {symbol: script.declare(f"v{number}") for number, symbol in enumerate(symbols)}
    fault = any_of([undefined(operator.formula), negated(in_unit(operator.formula))])
    region = [*map(in_unit, operator.variables), operator.where]
    script.require(script.formula(all_of([*region, fault]), names))
    return script


def _file(remarks: list[str], script: str) -> str:
    heading = f"exactfca certificate, format {FORMAT_VERSION}. A solver must answer unsat."
    printable = (
        "".join(c if c.isprintable() else " " for c in line) for line in [heading, *remarks]
    )
    lines = [
        line for entry in printable for line in textwrap.wrap(entry, 98, subsequent_indent="  ")
    ]
    return "".join(f"; {line}\n" for line in lines) + f"(set-logic ALL)\n{script}(check-sat)\n"


def recheck(certificate: str, seconds: float = 20) -> str:
    """The answer of cvc5 to a certificate: "unsat" confirms it; else "sat" or "unknown"."""
    for share, options in product((0.01, 0.05, 0.27), second_solver.CONFIGURATIONS):
        if (answer := second_solver.answer(certificate, share * seconds, options)) != "unknown":
            return answer
    return "unknown"
