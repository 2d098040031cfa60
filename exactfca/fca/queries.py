"""Linguistic queries: which objects have these attributes to these labels, and dually."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

from sympy import S

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.lattices import UNIT, Chain
from exactfca.algebra.operators import Modifier, Operator
from exactfca.errors import InputError, unknown_name
from exactfca.fca import bulk
from exactfca.fca.context import Context
from exactfca.fca.grades import as_lattice, require_implication
from exactfca.fca.linguistic import STANDARD_LABELS, label
from exactfca.fca.residuated import is_residuated
from exactfca.fca.sets import FuzzySet
from exactfca.late import late


class Part(NamedTuple):
    """What one label contributes: the set derived from `names` in the labelled context."""

    label: Modifier
    names: tuple[Any, ...]
    degrees: FuzzySet


@dataclass(frozen=True, repr=False)
class Answer:
    """`degrees` is the t-norm of the parts."""

    degrees: FuzzySet
    parts: tuple[Part, ...]

    def __getitem__(self, name: Any) -> Any:
        return self.degrees[name]

    @property
    def ranking(self) -> list[tuple[Any, Any]]:
        """Names with their degrees, best first; ties keep the order of the table."""
        items, keys = list(self.degrees.items()), bulk.sort_keys(self.degrees.degrees)
        return [items[k] for k in sorted(range(len(keys)), key=keys.__getitem__, reverse=True)]

    __repr__ = late("report.data", "answer_text")
    _repr_html_ = late("report.notebook_data", "answer_html")


def labelled(R: Context, t: Modifier, rounding: str = "half-down") -> Context:
    """The labelled context R_t. On a chain, the label is followed by rounding."""
    if not isinstance(R.lattice, Chain) or t.formula is None:
        if t.formula is not None and R.lattice is not UNIT:
            raise InputError(f"a label is a function on numbers; it has no meaning on {R.lattice}")
        return t(R)  # type: ignore[no-any-return]
    return t(R).on(R.lattice, rounding)  # type: ignore[no-any-return]


def query(
    R: Context,
    wanted: Mapping[Any, Any],
    I: Operator = lukasiewicz,
    grades: Any = None,
    *,
    side: str | None = None,
    group_by_label: bool = False,
    labels: Mapping[str, Any] = STANDARD_LABELS,
    rounding: str = "half-down",
    tnorm: Operator | None = None,
) -> Answer:
    """How well each object fits labels put on attributes; or each attribute, on objects.

    For each name and label t, take the concept of R_t derived from the basic point at the name,
    and combine the results with the t-norm of I. `group_by_label` derives one crisp set for each
    label instead. `side` says whether the names are "objects" or "attributes", if both would do.

    >>> Context([[1, 0.2], [0.6, 0.4]]).query({"y1": "high", "y2": "low"}).ranking
    [('x1', 1), ('x2', 1/2)]
    """
    require_implication(I)
    if not wanted or not isinstance(wanted, Mapping):
        raise InputError("a query puts labels on names, as in {'y1': 'low', 'y2': 'high'}")
    if R.is_symbolic:
        raise InputError("a query ranks numbers; this context has symbols in its cells")
    if grades is not None or I.formula is None:
        R = R.on(I.lattice if grades is None else as_lattice(grades))
    if _side(R, wanted, side) == "objects":
        universe, R = R.attributes, R.transposed()
    else:
        universe = R.objects
    groups: dict[Any, list[Any]] = {}
    for name, given in wanted.items():
        R.attributes.place(name)
        key = label(given, labels), None if group_by_label else name
        groups.setdefault(key, []).append(name)

    residuated = is_residuated(I)
    if tnorm is None and len(groups) > 1 and not residuated:
        raise InputError(
            f"{I} is not known to be residuated, so it has no t-norm to combine the labels with; "
            "name one with --tnorm (in Python, tnorm=goedel.tnorm)"
        )
    parts = []
    for (t, _), names in groups.items():
        # Under a residuum a crisp set's extent depends on its own columns alone.
        R_t = labelled(R.select(attributes=names) if residuated else R, t, rounding)
        B = R_t.attribute_set(dict.fromkeys(names, S.One))
        extent = R_t.down(B, I) if residuated else R_t.concept(B, I).extent
        parts.append(Part(t, tuple(names), FuzzySet.of(universe, extent.degrees)))
    degrees = reduce(partial(_combine, I, tnorm), (part.degrees.degrees for part in parts))
    try:
        return Answer(R.set_over(universe, degrees), tuple(parts))
    except InputError as error:
        raise InputError(
            f"the t-norm leaves the chain: {error}; choose another --tnorm, or give no --grades"
        ) from None


def _combine(I: Any, tnorm: Operator | None, a: Any, b: Any) -> Any:
    return bulk.apply(tnorm or I.tnorm, a, b)


def _side(R: Context, wanted: Mapping[Any, Any], side: str | None) -> str:
    sides = {"objects": set(R.objects), "attributes": set(R.attributes)}
    if side is not None and side not in sides:
        raise unknown_name("side", side, sides)
    possible = [each for each in sides if side in (None, each)]
    kind = "object or attribute" if side is None else side.removesuffix("s")
    for name in wanted:
        if not any(name in sides[each] for each in possible):
            raise unknown_name(kind, name, (n for each in possible for n in getattr(R, each)))
    fitting = [each for each in possible if sides[each].issuperset(wanted)]
    if not fitting:
        raise InputError("a query names attributes or objects, not some of each")
    if len(fitting) > 1:
        raise InputError(
            f"{next(iter(wanted))} is both an object and an attribute; say which with "
            "--from objects or --from attributes (in Python, side=...)"
        )
    return fitting[0]
