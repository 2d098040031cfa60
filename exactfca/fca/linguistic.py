"""Linguistic variables: labels whose cores share out the degrees."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from exactfca.algebra.labels import Label
from exactfca.algebra.lattices import UNIT, Chain
from exactfca.algebra.operators import Modifier
from exactfca.errors import InputError, unknown_name
from exactfca.fca.grades import as_lattice
from exactfca.late import late


class LinguisticVariable(Mapping[str, Label]):
    """Labels by name, each given as a Label or as the ends of its core.

    Each of the `grades` must lie in exactly one core. Closed cores cannot partition [0,1]
    itself, so the condition is on a chain.

    >>> warmth = LinguisticVariable({"cold": (0, 0.25), "warm": (0.5, 1)}, grades=5)
    >>> warmth.describe("3/4")
    'warm'
    """

    def __init__(self, labels: Mapping[str, Any], grades: Any) -> None:
        self.labels = {name: _named(name, label) for name, label in labels.items()}
        if not isinstance(chain := as_lattice(grades), Chain):
            raise InputError(f"the cores partition a finite chain, not {chain}")
        self.grades = chain
        for grade in self.grades:
            self.describe(grade)

    def describe(self, degree: Any) -> str:
        """The name of the label whose core holds the degree."""
        value = UNIT.degree(degree)
        names = [n for n, t in self.items() if UNIT.le(t.a, value) and UNIT.le(value, t.b)]
        if len(names) != 1:
            where = f"the cores of {' and '.join(names)}" if names else "no core"
            raise InputError(f"{value} lies in {where}; it must lie in exactly one")
        return names[0]

    def __getitem__(self, name: str) -> Label:
        return self.labels[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"LinguisticVariable({self.labels}, grades={self.grades!r})"

    draw = late("report.data_plots", "draw_labels")
    _repr_html_ = late("report.notebook_data", "variable_html")


def _named(name: str, label: Any) -> Label:
    core = label.core if isinstance(label, Label) else label
    if not isinstance(core, tuple | list) or len(core) != 2:
        raise InputError(f"the label {name} is a Label or a pair (a, b), not {label!r}")
    return Label(core[0], core[1], name)


STANDARD_LABELS = LinguisticVariable(
    {
        "low": (0, "0.2"),
        "medium-low": ("0.3", "0.4"),
        "medium": ("0.5", "0.5"),
        "medium-high": ("0.6", "0.7"),
        "high": ("0.8", 1),
    },
    grades=11,
)


def label(given: Any, labels: Mapping[str, Any] = STANDARD_LABELS) -> Modifier:
    """A modifier as it is, a label by its name, or the label with a core such as "0.3..0.4".

    >>> label("Medium_Low"), label("1/2..1")
    (Label('3/10', '2/5'), Label('1/2', 1))
    """
    if isinstance(given, Label) and not given.name:
        return Label(given.a, given.b, f"{given.a}..{given.b}")
    if isinstance(given, Modifier):
        return given
    text = str(given).strip()
    spellings = {_spelling(name): name for name in labels}
    if (name := text if text in labels else spellings.get(_spelling(text))) is not None:
        return labels[name] if isinstance(labels[name], Modifier) else _named(name, labels[name])
    low, dots, high = text.partition("..")
    if dots:
        return Label(low, high, text)
    raise unknown_name("label", given, labels)


def _spelling(name: str) -> str:
    return name.casefold().replace("_", "-").replace(" ", "-")
