"""The ways in which a job can fail."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The user's input is at fault; the message names the cause and the place."""


class Undecided(Exception):
    """No procedure settles the question; the message says what was missing."""


class OutOfTime(Exception):
    """The deadline passed."""


class InternalError(RuntimeError):
    """Two engines disagree: a fault in exactfca, never a verdict."""


def unknown_name(kind: str, name: object, known: Iterable[object]) -> InputError:
    """The error for a mistyped name, with the nearest known one."""
    names = [str(each) for each in known]
    folded = {each.casefold(): each for each in names}
    typed = str(name).casefold()
    begun = [each for each in folded if typed and each.startswith(typed)]
    if nearest := get_close_matches(typed, folded, n=1, cutoff=0.5) or begun:
        advice = f"did you mean {folded[nearest[0]]!r}?"
    elif names:
        advice = "choose from " + ", ".join(names[:20]) + (", ..." if len(names) > 20 else "")
    else:
        advice = "there are none"
    return InputError(f"unknown {kind} {name!r}; {advice}")
