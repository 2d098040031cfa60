"""Bytes as text."""

from __future__ import annotations

from exactfca.errors import InputError


def decode(content: bytes, encoding: str | None) -> str:
    """Text in the named encoding; by default as its mark says, or UTF-8, or Windows-1252."""
    try:
        text = content.decode(encoding or "utf-8").removeprefix("\ufeff")
    except (LookupError, UnicodeError) as error:
        if encoding:
            raise InputError(f"cannot read it as {encoding}: {error}") from None
        from bs4.dammit import UnicodeDammit

        text = UnicodeDammit(content, user_encodings=["cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise InputError("this is not a text file; if it is, name its encoding with --encoding")
    return text
