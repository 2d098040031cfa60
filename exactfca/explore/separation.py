"""`find`: an implication that meets some laws and breaks others, or a proof that none does."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any

from exactfca.algebra.lattices import Chain
from exactfca.algebra.operators import Implication
from exactfca.checker.checking import judge, vet
from exactfca.checker.settings import Settings, require_grades
from exactfca.checker.verdicts import PROVED, UNKNOWN, VACUOUS, Verdict
from exactfca.claims import laws
from exactfca.claims.claim import Claim, claim
from exactfca.claims.named_laws import Law, as_laws, law_of, open_operators
from exactfca.claims.recording import assume
from exactfca.errors import InputError
from exactfca.refuter.sizes import other_lattices_of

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
        from exactfca.report.found import found_page
        from exactfca.report.pages import Text

        return found_page(self, Text())

    def _repr_markdown_(self) -> str:
        from exactfca.report.found import found_page
        from exactfca.report.pages import Markdown

        return found_page(self, Markdown())

    def to_latex(self) -> str:
        """A fragment for a paper."""
        from exactfca.report.found import found_page
        from exactfca.report.pages import Latex

        return found_page(self, Latex())

    def to_json(self) -> dict[str, Any]:
        """What `exactfca find --format json` prints."""
        from exactfca.report.found import found_json

        return found_json(self)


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
    return Found(hold, fail, grades, _separate(hold, fail, grades, timeout))


def _separate(
    hold: tuple[Claim, ...], fail: tuple[Claim, ...], grades: int | None, timeout: float | None
) -> Verdict:
    """The verdict on "a fuzzy implication with the first laws has one of the others"."""
    require_grades(grades)
    lattice = "unit" if grades is None else Chain(grades)
    for law in (*hold, *fail):
        if len(open_operators(law)) != 1:
            raise InputError(
                f"{law.name} is no law of one operator. "
                "It needs exactly one parameter of type Implication, TNorm or Modifier"
            )
        vet(law, lattice)

    @claim
    def laws_imply_another(I: Implication) -> Any:
        assume(laws.fuzzy_implication(I), *(law_of(I, law) for law in hold))
        return reduce(or_, [law_of(I, law) for law in fail] or [I(1, 0) == 1])

    settings = Settings(lattice, timeout=timeout, cross_check=False)
    return judge(laws_imply_another, settings)
