"""Bytes as text."""

from __future__ import annotations

from bs4.dammit import UnicodeDammit

from exactfca.errors import InputError


def decode(content: bytes, encoding: str | None) -> str:
    """Text in the named encoding; by default as its mark says, or UTF-8, or Windows-1252."""
    try:
        if encoding or not content:
            text = content.decode(encoding or "utf-8").removeprefix("\ufeff")
        else:
            text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    except (LookupError, UnicodeError) as error:
        raise InputError(f"cannot read it as {encoding}: {error}") from None
    if "\0" in text:
        raise InputError("this is not a text file; if it is, name its encoding with --encoding")
    return text
