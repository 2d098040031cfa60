"""Excel workbooks."""

from __future__ import annotations

import io
import re
import warnings
from datetime import date
from typing import Any

from exactfca.errors import InputError, unknown_name
from exactfca.extras import extra
from exactfca.formats.sheet import Sheet, find_table

MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
_SHORT_DECIMAL = re.compile(r"0|1|0\.[0-9]{0,9}[1-9]")


def read(content: bytes, sheet: str | None = None, **_: object) -> Sheet:
    openpyxl = extra("openpyxl", "spreadsheets")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            pages = {page.title: _texts(page) for page in book if sheet in (None, page.title)}
    except Exception as error:  # A damaged file can fail in any of openpyxl's layers.
        raise InputError(f"this is not an xlsx workbook ({error})") from None
    if sheet is not None and not pages:
        raise unknown_name("sheet", sheet, book.sheetnames)
    filled = [title for title, rows in pages.items() if any(map(any, rows))]
    # A sheet with one cell to a row is a page of notes.
    filled = [t for t in filled if any(sum(map(bool, row)) > 1 for row in pages[t])] or filled
    if len(filled) > 1:
        raise InputError(f"choose one of its sheets with --sheet: {', '.join(filled)}")
    rows = pages[filled[0]] if filled else []
    width = max(map(len, rows), default=0)
    table = find_table(enumerate(([*row, *[""] * (width - len(row))] for row in rows), 1))
    table.column_letter = openpyxl.utils.get_column_letter
    return table


def _texts(page: Any) -> list[list[str]]:
    page.reset_dimensions()
    return [[_text(cell) for cell in row] for row in page.iter_rows(values_only=True)]


def _text(cell: Any) -> str:
    if isinstance(cell, date):
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None else str(cell)


def write(sheet: Sheet) -> bytes:
    openpyxl = extra("openpyxl", "spreadsheets")
    if len(sheet.objects) >= MAX_ROWS or len(sheet.attributes) >= MAX_COLUMNS:
        raise InputError(f"a worksheet has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns")
    for name in (*sheet.objects, *sheet.attributes):
        if openpyxl.cell.cell.ILLEGAL_CHARACTERS_RE.search(name):
            raise InputError(f"a workbook cannot hold the control character in {name!r}")
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet("context")
    page.freeze_panes = "B2"

    def cell(text: str, is_degree: bool) -> Any:
        if is_degree and _SHORT_DECIMAL.fullmatch(text):
            return float(text)
        made = openpyxl.cell.WriteOnlyCell(page, text)
        made.data_type = "s"
        return made if text else None

    for i, row in enumerate(sheet.grid()):
        page.append([cell(text, bool(i and j)) for j, text in enumerate(row)])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
