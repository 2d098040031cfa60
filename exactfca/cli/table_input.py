"""From the options of a command to its table, its implication and its labels."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exactfca.cli.output import note
from exactfca.errors import InputError

if TYPE_CHECKING:
    from exactfca.algebra.lattices import Chain
    from exactfca.algebra.operators import Operator
    from exactfca.fca.context import Context


def parse_grades(text: str) -> Chain:
    from exactfca.algebra.lattices import Chain

    if text.strip().isdecimal() and len(text) < 20:
        return Chain(int(text))
    if "," not in text:
        raise InputError(f"--grades takes a count such as 11 or a list such as 0,1/4,1, not {text}")
    return Chain(text.strip("{}[] ").split(","))


def read_table(
    file: str,
    grades: str | None,
    round_data: bool,
    rounding: str,
    scale: Iterable[str],
    words: Iterable[str],
    **how: Any,
) -> Context:
    from exactfca.fca.context import Context
    from exactfca.fca.grades import data_chain
    from exactfca.formats.hints import ReadingNotice

    chain = None if grades in (None, "data") else parse_grades(str(grades))
    how |= {"scale": _scales(scale), "words": _words(words)}
    with warnings.catch_warnings(record=True, action="always", category=ReadingNotice) as notices:
        R = Context.read(file, chain, rounding=rounding if round_data else None, **how)
    for notice in notices:
        note(f"note: {notice.message}")
    return R.on(data_chain(R.values)) if grades == "data" else R


def _scales(options: Iterable[str]) -> dict[str, str]:
    """The --scale options by column. A column's name may hold "=", as may a list of labels."""
    from exactfca.formats.scales import KINDS, OTHER_COLUMNS

    scales: dict[str, str] = {}
    for option in options:
        match = re.fullmatch(rf"(?:(.*?)=)??\s*((?:{'|'.join(KINDS)})\s*(?::.*)?)", option)
        column, how = match.groups() if match else option.rpartition("=")[::2]
        if scales.setdefault((column or OTHER_COLUMNS).strip(), how) != how:
            raise InputError(f"--scale gives two scales for {column or 'the other columns'}")
    return scales


def _words(options: Iterable[str]) -> dict[str, Any]:
    from exactfca.fca.linguistic import STANDARD_LABELS

    standard: dict[str, Any] = {}
    words: dict[str, str] = {}
    for entry in (entry for option in options for entry in re.split(r",(?![^\[]*\])", option)):
        word, _, degree = (part.strip() for part in entry.rpartition("="))
        if (word, degree) == ("", "labels"):
            standard = dict(STANDARD_LABELS)
        elif not word:
            raise InputError(f"give words degrees as in --words low=0,high=1, not {entry!r}")
        elif words.setdefault(word, degree) != degree:
            raise InputError(f"the word {word} is given two degrees")
    return standard | words


def read_with_implication(
    implication: str,
    round_implication: str | None,
    finite: bool = False,
    crisp: str | None = None,
    **table: Any,
) -> tuple[Context, Operator]:
    """The context and its implication. `finite` falls back on a chain of the data, and says so."""
    from exactfca.algebra.intervals import numbers_of
    from exactfca.algebra.lattice_implications import heyting
    from exactfca.algebra.lattices import UNIT, FiniteLattice
    from exactfca.fca.grades import rounded

    I = None if implication == "heyting" else _implication(implication)
    R = read_table(**table)
    if numbers_of(R.lattice) is UNIT and I is not None and I.formula is None:
        R = R.on(I.lattice)
    finite |= bool(round_implication) and R.lattice.ends is UNIT
    if finite and numbers_of(R.lattice) is UNIT:
        R = R.on_grades(None, None if crisp else I)
        if (chain := numbers_of(R.lattice)).is_even:
            note(f"using --grades {len(chain)}, the coarsest even chain that holds the data")
        else:
            note(f"using --grades data, the {len(chain)} degrees of the table with 0 and 1")
    chain = numbers_of(R.lattice)
    if (I is None and R.lattice is UNIT) or (round_implication and chain is UNIT):
        raise InputError("this implication needs a finite chain; give --grades")
    if I is None:
        return R, heyting(R.lattice)
    if type(chain) is FiniteLattice and I.formula is not None:
        raise InputError(f"{I} has no meaning on {chain}; try --implication heyting")
    return R, rounded(I, chain, round_implication) if round_implication else I


def _implication(text: str) -> Any:
    from exactfca.algebra.implications import implication
    from exactfca.algebra.operators import Implication
    from exactfca.formats.operators import names_a_file, read_operator

    return read_operator(Path(text), Implication) if names_a_file(text) else implication(text)


def require_closed(R: Context, I: Operator) -> None:
    """Refuse at once an implication that leaves the chain, where its table is small."""
    from exactfca.algebra.intervals import numbers_of
    from exactfca.algebra.lattices import UNIT
    from exactfca.fca.bulk import acts_on_ends
    from exactfca.fca.grades import MAX_GRADES, index_table

    I = getattr(I, "of_numbers", I)
    grades = numbers_of(R.lattice) if acts_on_ends(I, R.lattice) else R.lattice
    if grades is not UNIT and len(grades) <= MAX_GRADES:
        index_table(I, grades)


def own_labels(definitions: Iterable[str]) -> dict[str, Any]:
    """The corners of each label. They become a label once it is known what column they are for."""
    from exactfca.fca.linguistic import corners_of

    labels = {}
    for definition in definitions:
        name, _, corners = (part.strip() for part in definition.rpartition("="))
        if not (name and ".." in corners):
            raise InputError(f"define a label by its core, as in cheap=0..0.3, not {definition!r}")
        if name in labels:
            raise InputError(f"the label {name} is defined twice")
        try:
            labels[name] = corners_of(corners)
        except InputError as error:
            raise InputError(f"--define {definition}: {error}") from None
    return labels


def all_labels(definitions: Iterable[str]) -> dict[str, Any]:
    from exactfca.fca.linguistic import STANDARD_LABELS

    return {**STANDARD_LABELS, **own_labels(definitions)}
