"""One self-contained Lean file for some verdicts.

Each verdict is exported on its own, as plain data that a worker can send and a checkpoint can
keep. The exports are then joined, and what they have in common is declared once.
"""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from exactfca.checker.verdicts import Verdict
from exactfca.errors import OutOfTime, Undecided
from exactfca.export import prelude
from exactfca.export.declarations import Declarations
from exactfca.export.names import Names, Unexportable, comment, identifiers_in, renamed
from exactfca.export.refutations import refutation
from exactfca.export.statements import user_names
from exactfca.export.theorems import theorem
from exactfca.runtime import deadline
from exactfca.runtime.digits import unlimited_digits

SECONDS = 60
_START = """\
/-! Written by exactfca, export format 1. It needs Lean 4.33 and no library: `lean FILE`.
First comes the prelude, then the claims' definitions, then lemmas. The theorems are at the end. -/
set_option autoImplicit false
set_option linter.all false
set_option maxRecDepth 20000
set_option maxHeartbeats 2000000
set_option synthInstance.maxSize 4096
set_option synthInstance.maxHeartbeats 400000
set_option genSizeOf false
set_option genInjectivity false
noncomputable section"""


class Export(TypedDict):
    """One verdict's part of a Lean file.

    `body` is what follows the theorem's name; if it is None, `reason` says why.

    Each of `declarations` is an identifier, the stem of its name, its text and its comment.
    """

    title: str
    name: str
    comment: str
    body: str | None
    reason: str | None
    declarations: list[list[str]]
    user_names: list[str]


class LeanFile(NamedTuple):
    """The text of a file, and for each export the name of its theorem; None if it is left out."""

    text: str
    theorems: list[str | None]


@unlimited_digits()
def export(verdict: Verdict) -> Export:
    """The theorem for a verdict, or the reason why it has none."""
    claim, names = verdict.claim, user_names(verdict.problem)
    declarations, body, reason = Declarations(names), None, None
    try:
        with deadline.within(SECONDS):
            body = _body(verdict, declarations)
    except (Unexportable, Undecided) as obstacle:
        reason = str(obstacle)
    except OutOfTime:
        reason = f"writing its proof takes more than {SECONDS} s"
    except RecursionError:
        reason = "its proof is nested too deeply"
    words = [claim.title()] * (claim.title() != claim.name) + [claim.__doc__ or ""]
    words.append(f"The domain is {verdict.domain}.")
    return Export(
        title=claim.title(),
        name=claim.name + "_is_false" * (verdict.counterexample is not None),
        comment="\n\n".join(filter(None, words)),
        body=body,
        reason=reason,
        declarations=declarations.needed_by(body or ""),
        user_names=names,
    )


def _body(verdict: Verdict, declarations: Declarations) -> str:
    if verdict.counterexample is not None:
        return refutation(verdict.problem, verdict.counterexample, declarations)
    if not verdict.is_decided or verdict.proof is None:
        raise Unexportable(f"its verdict is {verdict.status}")
    return theorem(verdict.problem, verdict.proof.facts, declarations)


def omission(left_out: Export) -> str:
    return f"{left_out['title']} is left out of the Lean file: {left_out['reason']}"


def lean_file(exports: Sequence[Export]) -> LeanFile:
    """The file with the theorems of these exports, in their order."""
    roots = Names()
    theorems = [None if part["body"] is None else roots.own(part["name"]) for part in exports]
    declarations = Declarations(
        [*roots.taken, *(n for part in exports for n in part["user_names"])]
    )
    # A theorem may be called what something in the prelude is.
    in_full = {name: f"ExactFCA.{name}" for name in prelude.declared() & roots.taken}
    bodies, ending = [], []
    for part, name in zip(exports, theorems, strict=True):
        shared: dict[str, str] = {}
        for own, stem, text, doc in part["declarations"]:
            shared[own] = declarations.add(stem, renamed(text, shared), doc)
        if part["body"] is None:
            ending.append(comment(f"{omission(part)}.", "/-"))
        else:
            bodies.append(renamed(part["body"], shared))
            start = f"{comment(part['comment'])}\ntheorem {name}"
            ending.append(start + renamed(bodies[-1], in_full))
    texts = [declarations.text(name) for name in declarations.used_by("\n".join(bodies))]
    texts.sort(key=lambda text: text.startswith("theorem "))
    used = identifiers_in("\n".join([*bodies, *texts]))
    used |= {"CompleteLattice", *(["RealUnit"] if "UnitInterval" in used else [])}
    parts = [_START, "namespace ExactFCA", prelude.declaring(used), *texts, "end ExactFCA"]
    return LeanFile("\n\n".join([*parts, "open ExactFCA", *ending]) + "\n", theorems)


def verdict_lean(verdict: Verdict) -> str:
    part = export(verdict)
    if part["body"] is None:
        warnings.warn(omission(part), stacklevel=3)
    return lean_file([part]).text
