"""The profile of one implication as text, LaTeX or Markdown."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sympy import S

from exactfca.checker.verdicts import HOLDS_IN_SCOPE, REFUTED
from exactfca.explore.companions import Chains
from exactfca.explore.failures import is_about_degrees
from exactfca.explore.findings import Finding
from exactfca.explore.profiles import LAWS, Profile
from exactfca.logic.terms import Op
from exactfca.report.counterexamples import Shown
from exactfca.report.operators import definition, degree, shown
from exactfca.report.pages import NO_BREAK, Block, Field, Latex, Markdown, Text, wrapped
from exactfca.report.verdicts import searched
from exactfca.runtime.digits import unlimited_digits

# A name, a verdict, and lines of remarks.
Row = tuple[str, str, Sequence[str]]
LINES_PER_PAGE = 32


def profile_text(profile: Profile) -> str:
    return profile_page(profile, Text())


def profile_latex(profile: Profile) -> str:
    return profile_page(profile, Latex())


def profile_markdown(profile: Profile) -> str:
    return profile_page(profile, Markdown())


@unlimited_digits()
def profile_page(profile: Profile, style: Text) -> str:
    I, text = profile.implication, style.text
    title = text(f"{I.name or 'I'} on {I.lattice}")
    laws: list[Row] = [
        (text(name), *_law(finding, style)) for name, finding in profile.laws.items()
    ]
    parts = [
        style.page(title, text(standing(profile)), list(_companions(profile, style))),
        _section("Laws", laws, style),
    ]
    if profile.theorems:
        parts.append(_theorems(profile, style))
    return "\n\n".join(parts)


def standing(profile: Profile) -> str:
    broken, is_family = ", ".join(profile.broken), bool(profile.implication.parameters)
    if broken:
        subject = "Some members are not implications: they break" if is_family else ""
        return f"{subject or 'This is not an implication: it breaks'} {broken}."
    if profile.is_implication is None:
        return "It is not known whether I1 to I5 hold."
    kind = "a residuated implication" if profile.laws["RES"] else "a fuzzy implication"
    return f"{'Every member' if is_family else 'This'} is {kind}."


def _companions(profile: Profile, style: Text) -> Iterator[Field]:
    I = profile.implication
    yield "table" if I.formula is None else "formula", [definition(I, style)]
    yield "negation", [definition(profile.negation, style, "N")]
    if profile.laws["RES"]:
        T = profile.tnorm
        yield "t-norm", [definition(T, style) if T else "no closed form was found"]
    if profile.chains:
        yield "chains", [style.text(_chains(profile.chains))]
    equal = []
    for name, condition in profile.equals.items():
        if condition is None:
            equal.append(style.text(f"perhaps {name}; this is undecided"))
        else:
            when = "" if condition == I.where else f" iff {shown(condition, style)}"
            equal.append(style.text(name) + when)
    yield "equals", equal or ["none of the named implications"]


def _chains(chains: Chains) -> str:
    if chains.step == 1:
        return "closed on every evenly spaced chain"
    sizes = ", ".join(map(str, chains.grades))
    found = f"on {sizes} grades, and on no other" if sizes else "on no"
    beyond = f"; closed on 1 + {chains.step}k grades for every k" if chains.step else ""
    return f"closed {found} even chain up to {chains.up_to}{beyond}"


def _law(finding: Finding, style: Text) -> tuple[str, list[str]]:
    status, remarks = _outcome(finding, style)
    if isinstance(style, Latex):
        return status, remarks
    return status, [_description(finding, style), *remarks]


def _description(finding: Finding, style: Text) -> str:
    """The first line of the docstring. In a notebook, a named law's formula is typeset."""
    claim, problem = finding.verdict.claim, finding.verdict.problem
    line = (claim.__doc__ or "").partition("\n")[0]
    if not (isinstance(style, Markdown) and claim.name in LAWS and "=" in line):
        return style.text(line)
    name = re.match(r"[\w -]+(?=[:,])", line)
    write = style.notation(problem)
    write.has_arrows = False
    formula = style.math(write(problem.goal))
    return style.text(f"{name[0]}: ") + formula if name else formula


def _outcome(finding: Finding, style: Text) -> tuple[str, list[str]]:
    region, status, remarks = finding.holds_iff, finding.status, []
    if status == REFUTED and region is not None:
        status = "never" if region is S.false else "depends"
        remarks += [] if region is S.false else [f"holds iff {shown(region, style)}"]
    if status == HOLDS_IN_SCOPE:
        remarks.append(style.text(f"no counterexample {searched(finding.verdict)}"))
    remarks += _failure(finding, style) if finding.verdict.counterexample else []
    if finding.reason:
        prefix = "the members that obey it are unknown: " if status == REFUTED else ""
        remarks.append(style.text(prefix + finding.reason))
    return status, remarks


def _failure(finding: Finding, style: Text) -> list[str]:
    verdict, found = finding.verdict, finding.verdict.counterexample
    assert found
    if not is_about_degrees(verdict.problem):
        return _in_brief(finding, style)
    presented = Shown(found, verdict.problem, style)
    point = ", ".join(
        f"{presented.draw.name(name)}{NO_BREAK}={NO_BREAK}{degree(value, style)}"
        for name, value in (finding.witness or {}).items()
    )
    if found.failure.jump:
        return [f"jumps at {point}"]
    write = presented.write
    sides = (side for comparison in found.failure.comparisons for side in comparison.sides)
    values = dict.fromkeys(f"{write(e[0])} = {write(e[-1])}" for e in sides if e[0].args)
    is_clear = values and not found.failure.at and verdict.claim.name in LAWS
    false = "" if is_clear else write(found.failure.statement)
    told = (_unbroken(style.math(e), style) for e in values if not false.startswith(f"{e} "))
    line = " ".join([f"at {point}:" if point else "", ", ".join(told)]).strip(" :")
    return [line] if is_clear else [line, f"{style.math(false)} is false"]


def _unbroken(words: str, style: Text) -> str:
    return words if isinstance(style, Latex | Markdown) else words.replace(" ", NO_BREAK)


def _in_brief(finding: Finding, style: Text) -> list[str]:
    verdict, found = finding.verdict, finding.verdict.counterexample
    assert found
    values = {k: v for k, v in found.values.items() if k not in verdict.claim.bound}
    return Shown(replace(found, values=values), verdict.problem, style).in_brief()


def _theorems(profile: Profile, style: Text) -> str:
    text, theorems = style.text, profile.theorems
    kept = [text(name) for name, finding in theorems.items() if finding]
    failed = {name: finding for name, finding in theorems.items() if finding.status == REFUTED}
    rows = [(text(name), *_outcome(finding, style)) for name, finding in failed.items()]
    undecided: dict[tuple[str, ...], list[str]] = {}
    for name, finding in theorems.items():
        if not finding and name not in failed:
            status, remarks = _outcome(finding, style)
            undecided.setdefault((status, *remarks), []).append(text(name))
    lead = f"{len(kept)} of {len(theorems)} are proved with I in the place of a residuum."
    if profile.implication.parameters:
        partly = sum(status == "depends" for _, status, _ in rows)
        lead = (
            f"With I in the place of a residuum, {len(kept)} of {len(theorems)} are proved for "
            f"every member, and {partly} for some. Each failure is shown for one member."
        )
    if not profile.laws["RES"] and any(map(_uses_tnorm, theorems.values())):
        lead += (
            " Where one needs its t-norm, it gets "
            + style.math(style.notation.signs["its tnorm"].format("T_I(a, b)", "I(a, c)"))
            + "."
        )
    fields = [("proved", [", ".join(kept)])] if kept else []
    for (status, *remarks), names in undecided.items():
        fields.append((status, [", ".join(names), f"({'; '.join(remarks)})"]))
    fields += [(f"{name}: {status}", remarks) for name, status, remarks in rows]
    return style.page("Theorems", lead, fields)


def _uses_tnorm(finding: Finding) -> bool:
    return any(term.op is Op.TNORM for term in finding.verdict.problem.subterms)


def _section(title: str, rows: list[Row], style: Text) -> str:
    if isinstance(style, Markdown):
        cells = [[name, status, "<br>".join(map(_flat, notes))] for name, status, notes in rows]
        return f"#### {title}\n\n" + style.table([["law", "verdict", ""], *cells])
    if isinstance(style, Latex):
        return "\n\n".join(map(_tabular, _pages(rows)))
    first, second = (max(len(row[k]) for row in rows) + 2 for k in (0, 1))
    margin, lines = 2 + first + second, [title]
    for name, status, notes in rows:
        width = max(30, style.width - margin)
        laid = (n if isinstance(n, Block) else _filled(n, width) for n in notes)
        body = textwrap.indent("\n".join(filter(None, laid)), " " * margin)
        lines.append(f"  {name:{first}}{status:{second}}{body[margin:]}".rstrip())
    return "\n".join(lines).replace(NO_BREAK, " ")


def _pages(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows in groups that each fit a page, since a tabular cannot break."""
    page: list[Row] = []
    for row in rows:
        if sum(1 + len("".join(notes)) // 50 for _, _, notes in page) >= LINES_PER_PAGE:
            yield page
            page = []
        page.append(row)
    yield page


def _tabular(rows: list[Row]) -> str:
    lines = [
        rf"{a} & {b} & \raggedright {'; '.join(notes)} \tabularnewline" for a, b, notes in rows
    ]
    begin = r"\noindent\begin{tabular}{llp{0.55\linewidth}}"
    head = r"law & verdict & where \\ \hline"
    return "\n".join([begin, head, *lines, r"\end{tabular}\medskip"]).replace(NO_BREAK, "~")


def _filled(words: str, width: int) -> str:
    """Wrap a remark, with no break inside short brackets or inside a number."""
    bound = re.sub(r"\([^()]{,16}\)", lambda part: part[0].replace(" ", NO_BREAK), words)
    return "\n".join(wrapped(bound, width, "", "  "))


def _flat(markup: str) -> str:
    return markup.replace("\n", " ").replace("|", r"\vert ")
