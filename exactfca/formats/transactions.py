"""Transactions, as in FIMI files: each row is an object, and lists the attributes that it has."""

from __future__ import annotations

from itertools import pairwise

from exactfca.errors import InputError
from exactfca.formats.hints import Hints
from exactfca.formats.marks import is_whole
from exactfca.formats.sheet import Row, Sheet, listed_names, numbered_names, sparse_sheet


def are_transactions(rows: list[Row], hints: Hints, are_usual: bool) -> bool:
    """Whether rows of numbers are sets of items, where they could not be a table of degrees.

    Rows of one length could be measurements, unless each is sorted or such files `are_usual`.
    """
    if hints.layout or hints.is_raw or hints.header is not None or hints.names is not None:
        return False
    if not all(all(map(is_whole, row)) and len(set(row)) == len(row) for _, row in rows):
        return False
    baskets = [[*map(int, row)] for _, row in rows if row]
    if max(map(max, baskets), default=0) < 2:
        return False
    if len(lengths := set(map(len, baskets))) > 1 or are_usual:
        return True
    if lengths == {2}:
        raise InputError(
            "each row has two whole numbers; say what they are with --layout pairs or "
            "--layout transactions, or read measurements with --rescale"
        )
    return all(a < b for basket in baskets for a, b in pairwise(basket))


def from_rows(rows: list[Row], hints: Hints) -> Sheet:
    """The table of crosses for rows of items.

    A blank row is an object with no attributes, unless only blank rows follow it.
    """
    baskets = [[item for item in map(str.strip, row) if item] for _, row in rows]
    if not baskets[-1]:
        hints.notice("blank rows at the end are left out")
    while baskets and not baskets[-1]:
        del baskets[-1]
    baskets = baskets[bool(hints.header) :]
    if hints.names:
        baskets = [basket for basket in baskets if basket]
        objects = listed_names("object", [basket.pop(0) for basket in baskets])
    else:
        objects = numbered_names("x", len(baskets))
    items = list(dict.fromkeys(item for basket in baskets for item in basket))
    if all(map(is_whole, items)):
        items.sort(key=int)
    places = {item: j for j, item in enumerate(items)}
    entries = ((i, places[item], "1") for i, basket in enumerate(baskets) for item in basket)
    return sparse_sheet(objects, items, entries)
