"""The JSON of fcaR, FCApy, conexp-clj and `concepts`, once parsed with its numbers as texts."""

from __future__ import annotations

from typing import Any

from exactfca.errors import InputError
from exactfca.formats.marks import is_whole
from exactfca.formats.sheet import Sheet, listed_names, numbered_names, sparse_sheet


def from_json(data: Any) -> Sheet | None:
    """The table, if the data has the shape that one of these tools writes."""
    match data:
        case {"rows": _}:
            return None
        case {"type": "FormalContext", "objects": xs, "attributes": ys, "I": dict(matrix)}:
            if data.get("is_many_valued") is True:
                raise InputError("fcaR does not store the cells of a many-valued context in JSON")
            return _fcar(_names("object", xs), _names("attribute", ys), matrix)
        case [{"Params": {"AttrNames": ys}} as head, {"Data": list(rows)}]:
            xs = head.get("ObjNames") or numbered_names("x", len(rows))
            return _by_index(xs, ys, [_field(row, "Inds") for row in rows])
        case {"objects": xs, "properties": ys, "context": list(intents)}:
            return _by_index(xs, ys, intents)
        case {"objects": xs, "attributes": ys, "incidence": list(pairs)}:
            return _by_name(xs, ys, pairs)
        case {"attributes": ys, "adjacency-list": list(rows)}:
            xs = [_field(row, "object") for row in rows]
            intents = [_listed(_field(row, "attributes")) for row in rows]
            pairs = [[x, y] for x, intent in zip(xs, intents, strict=True) for y in intent]
            return _by_name(xs, ys, pairs)
        case {"context": dict(context)} if "context" not in context:
            return from_json(context)
    return None


def _fcar(objects: list[str], attributes: list[str], matrix: dict[str, Any]) -> Sheet:
    """Read fcaR's JSON. It keeps an object in each column, so its "columns" are objects."""
    xs, ys, degrees = (_listed(_field(matrix, key)) for key in ("columns", "indices", "values"))
    if not len(xs) == len(ys) == len(degrees):
        raise InputError('"columns", "indices" and "values" differ in length')
    entries = (
        (_index("object", i, objects), _index("attribute", j, attributes), str(degree))
        for i, j, degree in zip(xs, ys, degrees, strict=True)
    )
    return sparse_sheet(objects, attributes, entries)


def _by_index(xs: Any, ys: Any, intents: list[Any]) -> Sheet:
    """Read the JSON of FCApy or `concepts`, which numbers each object's attributes."""
    objects, attributes = _names("object", xs), _names("attribute", ys)
    if len(intents) != len(objects):
        raise InputError(f"there are {len(objects)} objects but {len(intents)} rows")
    entries = (
        (i, _index("attribute", j, attributes), "1")
        for i, intent in enumerate(intents)
        for j in _listed(intent)
    )
    return sparse_sheet(objects, attributes, entries)


def _by_name(xs: Any, ys: Any, pairs: list[Any]) -> Sheet:
    """Read the JSON of conexp-clj, which lists pairs of names."""
    objects, attributes = _names("object", xs), _names("attribute", ys)
    rows, columns = ({name: k for k, name in enumerate(_listed(side))} for side in (xs, ys))
    entries = []
    for pair in pairs:
        match pair:
            case [str(x), str(y)] if x in rows and y in columns:
                entries.append((rows[x], columns[y], "1"))
            case _:
                raise InputError(f"{str(pair)[:60]} is not one of the objects with an attribute")
    return sparse_sheet(objects, attributes, entries)


def _listed(value: Any) -> list[Any]:
    """A value from R as a list. R writes a list of one item as the item, and NULL as {}."""
    return value if isinstance(value, list) else [] if value == {} else [value]


def _names(kind: str, value: Any) -> list[str]:
    if not all(isinstance(name, str) for name in _listed(value)):
        raise InputError(f"the name of an {kind} is a string or a number")
    return listed_names(kind, _listed(value))


def _field(record: Any, key: str) -> Any:
    if not isinstance(record, dict) or key not in record:
        raise InputError(f'"{key}" is missing from {str(record)[:60]}')
    return record[key]


def _index(kind: str, text: Any, names: list[str]) -> int:
    if not (isinstance(text, str) and is_whole(text) and int(text) < len(names)):
        raise InputError(f"there is no {kind} number {text}; the {len(names)} are counted from 0")
    return int(text)
