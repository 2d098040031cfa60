"""Measurements as spreadsheets display them: with grouped thousands, or a currency sign."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from exactfca.errors import InputError

_CURRENCY = re.compile("[€$£¥₹]")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL_MARK = re.compile(r"([.,])\d+\s*%?$")


def plain_numerals(texts: Sequence[str], usual_mark: str) -> Callable[[str], str]:
    """How to strip the texts of one table down to numbers.

    1.200 and 1,200 are read by the marks of the other cells. They are thousands only if those
    are grouped in the same way, or have the `usual_mark` of such a file before their decimals.
    """
    currencies = set(_CURRENCY.findall("".join(texts)))
    currency = currencies.pop() if len(currencies) == 1 else ""

    def bare(text: str) -> str:
        return text.replace(currency, "").strip() or text

    clear = [text for text in map(bare, texts) if not _EITHER.fullmatch(text)]
    groupers = {match[1] for match in map(_GROUPED.fullmatch, clear) if match}
    marks = {match[1] for match in map(_DECIMAL_MARK.search, map(_ungrouped, clear)) if match}
    marks |= {mark for mark, other in (".,", ",.") if other in groupers}
    # Few prices have three decimals, so with money the usual mark alone settles nothing.
    likely = marks if marks or currency else {usual_mark}

    def plain(text: str) -> str:
        if not (either := _EITHER.fullmatch(text := bare(text))):
            return _ungrouped(text)
        if likely == {either[1]}:
            return text
        whole, decimal = text.replace(either[1], ""), text.replace(",", ".")
        if marks == {usual_mark} or either[1] in groupers - marks:
            return whole
        raise InputError(f"{text} could be {whole} or {decimal}; write {whole} or {text}0")

    return plain


def _ungrouped(text: str) -> str:
    return text.replace(match[1], "") if (match := _GROUPED.fullmatch(text)) else text
