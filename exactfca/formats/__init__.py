"""Context files. A format is a module with `read` and perhaps `write`, and a line in `FORMATS`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from exactfca.errors import InputError, unknown_name
from exactfca.fca.context import Context
from exactfca.formats import burmeister, conexp, delimited, document, galicia, workbook
from exactfca.formats.contexts import Meanings, to_context
from exactfca.formats.hints import Hints, ReadingNotice
from exactfca.formats.scales import by_column
from exactfca.formats.sheet import Sheet
from exactfca.formats.writing import to_sheet
from exactfca.runtime.files import write_whole


class Format(NamedTuple):
    read: Callable[[bytes, Hints], Sheet]
    write: Callable[[Sheet], str | bytes] | None = None


FORMATS = {
    ".csv": Format(delimited.read, delimited.write),
    ".tsv": Format(delimited.read, delimited.write_tabbed),
    ".txt": Format(delimited.read, delimited.write_tabbed),
    ".dat": Format(delimited.read_data),
    ".data": Format(delimited.read),
    ".fimi": Format(delimited.read_transactions),
    ".cxt": Format(burmeister.read, burmeister.write),
    ".ctx": Format(burmeister.read, burmeister.write),
    ".cex": Format(conexp.read, conexp.write),
    ".slf": Format(galicia.read),
    ".xlsx": Format(workbook.read, workbook.write),
    ".json": Format(document.read, document.write),
}


def read_context(path: str | os.PathLike[str], hints: Hints, meanings: Meanings) -> Context:
    """See `Context.read`."""
    scaled = by_column(meanings.scale)
    is_raw = meanings.rescale is not None or bool(scaled)
    hints = replace(hints, scaled=scaled, is_raw=is_raw)
    try:
        table = _format(path).read(Path(path).read_bytes(), hints)
        R = to_context(table.without(hints.skip) if hints.skip else table, meanings, hints.notice)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        notes = [*hints.notices, *hints.alternatives]
        raise InputError("\nnote: ".join([f"{path}: {error}", *notes])) from None
    for notice in hints.notices:
        warnings.warn(f"{path}: {notice}", ReadingNotice, stacklevel=3)
    return R


def write_context(R: Context, path: str | os.PathLike[str], decimals: int | None) -> None:
    """See `Context.write`."""
    try:
        read, write = _format(path)
        if write is None:
            written = ", ".join(suffix for suffix, kind in FORMATS.items() if kind.write)
            raise InputError(f"this format is only read; choose from {written}")
        content = write(table := to_sheet(R, decimals))
        if read is not document.read:
            _require_round_trip(table, read, content)
    except InputError as error:
        raise InputError(f"cannot write {path}: {error}") from None
    write_whole(path, content)


def _require_round_trip(
    table: Sheet, read: Callable[[bytes, Hints], Sheet], content: str | bytes
) -> None:
    for name in (*table.objects, *table.attributes):
        if not name or name != name.strip():
            raise InputError(f"only .json keeps the name {name!r} as it is")
    try:
        back = read(content.encode() if isinstance(content, str) else content, Hints())
    except InputError:
        back = None
    if not back or (back.objects, back.attributes) != (table.objects, table.attributes):
        raise InputError("these names would not be read back as they are; write .json")


def _format(path: str | os.PathLike[str]) -> Format:
    suffix = Path(path).suffix.lower() or ".csv"
    if suffix not in FORMATS:
        raise unknown_name("file type", suffix, FORMATS)
    return FORMATS[suffix]
