"""A decided claim as LaTeX's `theorem` and `proof`, or as its `example`, fit to paste."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from exactfca.checker.verdicts import Verdict
from exactfca.claims.problem import Problem
from exactfca.logic import idioms, terms
from exactfca.logic.notation import Level
from exactfca.logic.terms import Op, Sort, Term
from exactfca.report.arguments import proof_page
from exactfca.report.arguments.layout import declaration
from exactfca.report.arguments.lines import in_words
from exactfca.report.grounds import holds_for_any_sets, rests_on
from exactfca.report.pages import NO_BREAK, Field, Latex
from exactfca.report.statements import Arrows, Statements

PREAMBLE = (
    r"\usepackage{amsmath,amsthm}\newtheorem{theorem}{Theorem}\newtheorem{example}{Example}"
    r"\allowdisplaybreaks\emergencystretch=4em"
)
# A longer statement runs in the text, where LaTeX breaks it.
MAX_DISPLAYED = 70
_SENTENCES = {
    "fails": "It fails {text}, with",
    "note": "{text}.",
    "false": "There {text} is false.",
    "since": "Indeed {text}.",
    "left": "The left side is {text}.",
    "right": "The right side is {text}.",
    "with": "We have {text}.",
    "and": "Also {text}.",
    "so": "So the sides are {text}.",
    "jump": "It jumps {text}.",
}
_NOUNS = {"Label": "label", "TNorm": "binary operation", "Implication": "binary operation"}


def theorem(verdict: Verdict, write: Statements, assumed: Sequence[str]) -> str:
    """A proved claim as a theorem with its proof. `assumed` are its typeset hypotheses."""
    assert verdict.proof
    proof = proof_page(verdict.proof, Latex())
    if write.signs["times"] in proof:
        write.explain_product()
    statement = _statement(verdict, write, assumed, "Then")
    lines = [*_opening("theorem", verdict), *statement, r"\end{theorem}", proof]
    return "\n".join(lines).replace(NO_BREAK, "~")


def example(
    verdict: Verdict, write: Statements, assumed: Sequence[str], evidence: Sequence[Field]
) -> str:
    statement = _statement(verdict, write, assumed, "It does not follow that")
    lines = [*_opening("example", verdict), *statement, "", r"\upshape", *_in_prose(evidence)]
    return "\n".join([*lines, r"\end{example}"]).replace(NO_BREAK, "~")


def _in_prose(evidence: Sequence[Field]) -> Iterator[str]:
    """The values side by side, and then each side of the false statement worked out."""
    for are_values, fields in groupby(evidence, lambda field: field[0].endswith(("=", "lattice"))):
        if are_values:
            values = (
                f"{label.replace(' ', NO_BREAK)}~{' '.join(blocks)}" for label, blocks in fields
            )
            yield "\n".join([r"\begin{center}", "\\qquad\n".join(values), r"\end{center}"])
            continue
        for label, blocks in fields:
            is_chain = label in ("left", "right", "with", "and")
            text = (" " if is_chain else "; ").join(block.removesuffix(".") for block in blocks)
            sentence = _SENTENCES.get(label, "{label}: {text}.")
            yield sentence.format(label=label, text=text.replace("$ $", " ") if is_chain else text)


def _opening(environment: str, verdict: Verdict) -> Iterator[str]:
    style, claim = Latex(), verdict.claim
    yield f"% This rests on {rests_on(verdict)}."
    yield rf"\begin{{{environment}}}[{{{style.text(claim.title(with_formulas=False))}}}]"
    if claim.__doc__:
        lead, words = style.text(_relation_to_docstring(verdict)), style.text(claim.__doc__)
        yield f"{lead}: ``{words}''" if lead else words


def _relation_to_docstring(verdict: Verdict) -> str:
    """The words that introduce a claim's docstring, as in "This is false without crisp".

    A claim's docstring speaks of the claim as it was written, and not of a variant.
    """
    claim = verdict.claim
    if verdict:
        return "A case of this" if claim.added or claim.bound or claim.fixed else ""
    without = in_words(claim.dropped)
    is_wider = verdict.problem.domain == "any" and claim.lattice != "any"
    return "This is false" + f" without {without}" * bool(without) + " on some lattice" * is_wider


def _statement(
    verdict: Verdict, write: Statements, assumed: Sequence[str], conclusion: str
) -> Iterator[str]:
    style, problem = Latex(), verdict.problem
    domain = "; ".join([verdict.domain, *problem.notes])
    yield style.text(f"The degrees range over {domain}.")
    yield from _universes(verdict, write)
    if declared := in_words(_declarations(problem, write)):
        yield f"Let {declared}."
    if assumed:
        yield f"Assume that {in_words(assumed)}."
    yield conclusion + _goal(problem, write)
    if definitions := [*_laws(problem, write), *write.definitions()]:
        yield f"Here {in_words(map(style.math, definitions))}."


def _universes(verdict: Verdict, write: Statements) -> Iterator[str]:
    """What a theorem asks of the universes that are not given."""
    problem = verdict.problem
    free = [sort for sort in problem.point_sorts if sort not in problem.universes]
    names = (Latex().math(write.range(s)) if s.name else f"the set of {s.noun}s" for s in free)
    if free:
        size = "non-empty" if holds_for_any_sets(verdict) else "finite and non-empty"
        reach = ", and need not be finite" * holds_for_any_sets(verdict)
        sets = in_words(names)
        yield f"{sets[0].upper()}{sets[1:]} {'are' if free[1:] else 'is'} {size}{reach}."


def _goal(problem: Problem, write: Statements) -> str:
    """Displayed if it is short, and otherwise in the text or as a list of its parts."""
    if len(Arrows(problem)(problem.goal)) <= MAX_DISPLAYED:
        return rf" \[ {write(problem.goal)}. \]"
    goal = problem.written.get(problem.goal, problem.goal)
    parts = [*map(terms.conjunction, idioms.clauses(goal.args))] if goal.op is Op.AND else []
    if len(parts) < 2:
        return f" ${write(problem.goal)}$."
    items = ";\n".join(rf"\item ${write.exactly(part)}$" for part in parts)
    return f" all of these hold:\n\\begin{{itemize}}\n{items}.\n\\end{{itemize}}"


def _laws(problem: Problem, write: Statements) -> Iterator[str]:
    """What each law means that the statement names. Residuation is known to every reader."""
    pending = [problem.written.get(term, term) for term in (*problem.premises, problem.goal)]
    explained = {"residuated"}
    for term in pending:
        if term.op is Op.NAMED and term.data not in explained and not term.loose:
            explained.add(term.data)
            yield (
                write.exactly(term)
                + write.signs["iff"]
                + write.exactly(term.args[0], Level.CONNECTIVE)
            )
            pending.append(term.args[0])
        elif term.op is not Op.NAMED and term.sort is Sort.TRUTH:
            pending += term.args


def _declarations(problem: Problem, write: Statements) -> Iterator[str]:
    """The parameters with their ranges, those of one range together."""
    groups: dict[tuple[str, Sort], list[Term]] = {}
    for name, term in problem.parameters.items():
        if term.op in (Op.VARIABLE, Op.LABEL):
            kind = getattr(problem.kinds.get(name), "__name__", "")
            groups.setdefault((kind, term.sort), []).append(term)
    for (kind, sort), group in groups.items():
        yield declaration([*map(write, group)], sort, write, Latex(), _NOUNS.get(kind))
