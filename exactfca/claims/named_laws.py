"""Laws as a user gives them: claims, the names of shipped laws, or FILE.py::name."""

from collections.abc import Iterable
from typing import Any

from exactfca.algebra.operators import Implication, Modifier, TNorm
from exactfca.claims import laws, structures
from exactfca.claims.claim import Claim, as_claim
from exactfca.claims.loading import load_claim, load_claims
from exactfca.errors import unknown_name

Law = Claim | str
_SHIPPED = {
    name: law for name, law in (vars(laws) | vars(structures)).items() if isinstance(law, Claim)
}


def named_laws() -> dict[str, Claim]:
    """The shipped claims that speak of one operator, and of degrees."""
    return {name: law for name, law in _SHIPPED.items() if len(open_operators(law)) == 1}


def open_operators(law: Claim) -> dict[str, type]:
    """The parameters that are operators and are not bound, with their types."""
    unbound = ((name, kind) for name, kind in law.kinds.items() if name not in law.bound)
    return {name: kind for name, kind in unbound if kind in (Implication, TNorm, Modifier)}


def law_of(I: Any, law: Claim) -> Any:
    """A law at I. One of t-norms is asked of I.tnorm, and one of modifiers of I(x, 0)."""
    [(name, kind)] = open_operators(law).items()
    return law(
        **{name: I.tnorm if kind is TNorm else (lambda x: I(x, 0)) if kind is Modifier else I}
    )


def claims_of(target: Law) -> list[Claim]:
    """A law, or all the claims of any target that `check` takes."""
    if not isinstance(target, str) or target in _SHIPPED:
        return [_as_law(target)]
    return load_claims([target])


def as_laws(given: Law | Iterable[Law]) -> tuple[Claim, ...]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(map(_as_law, given if several else [given]))  # type: ignore[arg-type]


def _as_law(law: Law) -> Claim:
    if not isinstance(law, str):
        return as_claim(law)
    if "::" in law or law.endswith(".py"):
        return load_claim(law)
    if law not in _SHIPPED:
        raise unknown_name("law", law, named_laws())
    return _SHIPPED[law]
