"""JSON: the one format that also records the lattice."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from exactfca.algebra.intervals import Intervals, can_list_intervals
from exactfca.algebra.lattices import UNIT, Chain, FiniteLattice, Lattice
from exactfca.errors import InputError
from exactfca.formats import other_tools
from exactfca.formats.hints import Hints
from exactfca.formats.sheet import Sheet, cell_text
from exactfca.formats.text import decode

VERSION = 1


def read(content: bytes, hints: Hints) -> Sheet:
    try:
        data = json.loads(decode(content, hints), parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(f"row {error.lineno}, column {error.colno}: {error.msg}") from None
    except RecursionError:
        data = None
    if sheet := other_tools.from_json(data):
        return sheet
    keys = ("objects", "attributes", "rows")
    if not (isinstance(data, dict) and all(isinstance(data.get(key), list) for key in keys)):
        raise InputError(
            'a context in JSON has the lists "objects", "attributes" and "rows", '
            "or is as fcaR, FCApy, conexp-clj or concepts writes it"
        )
    if str(data.get("version", VERSION)).removesuffix(".0") != str(VERSION):
        raise InputError(f"this is version {data['version']} of the format; {VERSION} is known")
    objects, attributes, rows = (data[key] for key in keys)
    if not all(isinstance(name, str) for name in objects + attributes):
        raise InputError("the names of objects and attributes are strings")
    if len(rows) != len(objects):
        raise InputError(f"there are {len(objects)} objects but {len(rows)} rows")
    for number, row in enumerate(rows, 1):
        if not isinstance(row, list) or len(row) != len(attributes):
            raise InputError(f"row {number} is not a list of {len(attributes)} degrees")
    cells = [[cell_text(cell) for cell in row] for row in rows]
    return Sheet(objects, attributes, cells, lattice=_lattice(data.get("lattice")))


def _lattice(description: Any) -> Lattice | None:
    match description:
        case None:
            return None
        case {"grades": [*grades]}:
            return Chain(grades)
        case {"intervals": [*grades]}:
            chain = Chain(grades)
            return FiniteLattice.intervals(chain) if can_list_intervals(chain) else Intervals(chain)
        case {"order": [*pairs]} if all(map(_is_pair, pairs)):
            return FiniteLattice.from_order(map(tuple, pairs))
    raise InputError('"lattice" holds a list of "grades", of "intervals", or of pairs as "order"')


def _is_pair(pair: Any) -> bool:
    return isinstance(pair, list) and [*map(type, pair)] == [str, str]


def write(sheet: Sheet) -> str:
    head: dict[str, Any] = {"version": VERSION}
    if sheet.lattice not in (UNIT, Intervals()):
        head["lattice"] = _description(sheet.lattice)
    head |= {"objects": sheet.objects, "attributes": sheet.attributes}
    fields = [f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in head.items()]
    rows = ",\n".join(f"    {_row(row, sheet.is_rounded)}" for row in sheet.cells)
    return "\n".join(["{", *fields, '  "rows": [', rows, "  ]", "}", ""])


def _row(cells: Sequence[str], is_rounded: bool) -> str:
    """A row as JSON: a list of strings, or of numbers and pairs of them if it is rounded."""
    return f"[{', '.join(cells)}]" if is_rounded else json.dumps(cells, ensure_ascii=False)


def _description(lattice: Any) -> dict[str, Any]:
    if isinstance(lattice, Chain):
        return {"grades": lattice.names}
    if lattice.ends is not None:
        return {"intervals": lattice.ends.names}
    # Listed by upper element, the covers bring the elements back in the same order.
    covers = sorted(lattice.covers, key=lambda pair: pair[::-1])
    return {"order": [[lattice.names[i], lattice.names[j]] for i, j in covers]}
