"""CSV and TSV."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import islice

from exactfca.errors import InputError
from exactfca.formats.sheet import Sheet, find_table
from exactfca.formats.text import decode

# A spreadsheet would run such a name as a formula, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")


def read(content: bytes, encoding: str | None = None, **_: object) -> Sheet:
    text = decode(content, encoding)
    # The separator is the one that splits most rows; a decimal comma never splits the header.
    sample = [*islice(_lines(text), 200)]
    separator = max("\t;,|", key=lambda d: sum(d in re.sub('"[^"]*"', "", row) for row in sample))
    rows = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    # A large table repeats a few texts, and each is kept once.
    shared = dict[str, str]().setdefault
    try:
        sheet = find_table(enumerate(([*map(shared, row, row)] for row in rows), 1))
    except csv.Error as error:
        raise InputError(f"row {rows.line_num}: {error}") from None
    sheet.objects = [_unguarded(name) for name in sheet.objects]
    sheet.attributes = [_unguarded(name) for name in sheet.attributes]
    sheet.decimal_mark = "," if separator == ";" else "."
    return sheet


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in re.finditer("[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def write(sheet: Sheet, separator: str = ",") -> str:
    def field(text: str) -> str:
        text = "'" + text if _FORMULA.match(text) else text
        # Whatever could pass for a separator is quoted, which the csv module cannot be told.
        return '"' + text.replace('"', '""') + '"' if re.search('["\t;,|\r\n]', text) else text

    return "".join(separator.join(map(field, row)) + "\n" for row in sheet.grid())


def write_tabbed(sheet: Sheet) -> str:
    return write(sheet, "\t")


def _unguarded(name: str) -> str:
    return name.removeprefix("'") if _FORMULA.match(name) else name
