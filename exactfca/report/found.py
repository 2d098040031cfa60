"""`find` and its answer, as a page or as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from exactfca.algebra.operators import Implication
from exactfca.checker.verdicts import PROVED, UNKNOWN, VACUOUS, Verdict
from exactfca.claims.claim import Claim
from exactfca.claims.named_laws import Law, as_laws
from exactfca.explore.to_order import separate
from exactfca.refuter.sizes import other_lattices_of
from exactfca.report.operators import definition
from exactfca.report.pages import Field, Latex, Markdown, Text
from exactfca.report.values import value_json
from exactfca.report.verdicts import verdict_json

JSON_VERSION = 1
FOUND, NONE = "found", "none"


@dataclass(frozen=True, repr=False)
class Found:
    """The answer of `find`. It is true when there is an `implication`.

    `verdict` is that of the claim that the laws of `having` imply one of `without`. It holds the
    counterexample or the proof.
    """

    having: tuple[Claim, ...]
    without: tuple[Claim, ...]
    grades: int | None
    verdict: Verdict

    @property
    def implication(self) -> Implication | None:
        """The implication that was found, or None."""
        counterexample = self.verdict.counterexample
        return counterexample.values["I"] if counterexample else None

    @property
    def status(self) -> str:
        """One of "found", "none" and "unknown"."""
        if self.verdict.counterexample:
            return FOUND
        return NONE if self.verdict.status in (PROVED, VACUOUS) or self.is_exhausted else UNKNOWN

    @property
    def is_exhausted(self) -> bool:
        """Whether the search has ruled out every table.

        A law about sets or further lattices has ever more cases.
        """
        problem = self.verdict.problem
        is_bounded = not problem.point_sorts and not other_lattices_of(problem)
        return bool(self.grades and self.verdict.search and is_bounded)

    def __bool__(self) -> bool:
        return self.status == FOUND

    def __repr__(self) -> str:
        return found_page(self, Text())

    def _repr_markdown_(self) -> str:
        return found_page(self, Markdown())

    def to_latex(self) -> str:
        """A fragment for a paper."""
        return found_page(self, Latex())

    def to_json(self) -> dict[str, Any]:
        """What `exactfca find --format json` prints."""
        I = self.implication
        return {
            "version": JSON_VERSION,
            "status": self.status,
            "with": [law.name for law in self.having],
            "without": [law.name for law in self.without],
            "grades": self.grades,
            "implication": None if I is None else value_json(I),
            "reason": None if self else _reason(self),
            "verdict": verdict_json(self.verdict),
        }


def find(
    *,
    having: Law | Iterable[Law] = (),
    without: Law | Iterable[Law] = (),
    grades: int | None = None,
    timeout: float | None = None,
) -> Found:
    """A fuzzy implication for which each law of `having` holds, and each of `without` fails.

    It is a formula on [0,1], or a table on the even chain of `grades` grades. A law is a claim or
    its name. `timeout` is 60 seconds by default.

    >>> find(having=["EP", "OP"], without="CP").implication
    goedel
    >>> find(having=["EP", "OP"], without="NP").status
    'none'
    """
    hold, fail = as_laws(having), as_laws(without)
    return Found(hold, fail, grades, separate(hold, fail, grades, timeout))


def found_page(found: Found, style: Text) -> str:
    where = f"on {found.grades} grades" if found.grades else "on [0,1]"
    title = f"{found.status}: a fuzzy implication {where}"
    fields: list[Field] = [
        (word, [style.text(", ".join(law.name for law in group))])
        for word, group in (("with", found.having), ("without", found.without))
        if group
    ]
    if (I := found.implication) is not None:
        fields.append(("table" if found.grades else "formula", [definition(I, style)]))
        fields += [("name", [style.operator(I.name)])] if I.name else []
    else:
        fields.append(("reason", [style.text(_reason(found))]))
    return style.page(style.text(title), "", fields)


def _reason(found: Found) -> str:
    verdict = found.verdict
    if verdict.conflict:
        return f"it is proved that {verdict.reason}"
    if verdict.proof:
        used = ", ".join(verdict.proof.used)
        others = " or ".join(law.name for law in found.without) or "a contradiction"
        return f"{others} is proved" + f" from {used}" * bool(used)
    if found.is_exhausted:
        return "every table is ruled out by the search"
    return f"none was found, and it is not proved that there is none: {verdict.reason}"
