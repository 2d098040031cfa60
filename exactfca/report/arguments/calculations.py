"""The rows of a calculation: trivial links fold away, and definitions open where they must."""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

from exactfca.logic import terms
from exactfca.logic.abridging import written_size
from exactfca.logic.terms import Op, Sort, Term
from exactfca.report.arguments.chains import Kind, Link, Links, factors
from exactfca.report.arguments.lines import TOP, Aside, Cited
from exactfca.report.arguments.reasons import Reasons, united

# In a longer chain, taking a term of an infimum and detaching it make one row.
MAX_UNMERGED = 4
# So many links that only put in 0 or 1 and work it out make one row.
MAX_IN_A_ROW = 3
_DEFINITION: Reasons = ((Aside("definition"),),)


class Row(NamedTuple):
    statement: Term
    reasons: Reasons


def rows(links: Links, worded: Callable[[Term], Term]) -> list[Row]:
    """The rows in which a chain is written.

    Each row starts where the one before it ends, and the last ends with the chain.
    """
    found: list[Row] = []
    start = worded(terms.plain(links[0].before))

    def add(sign: Op, after: Term, reasons: Reasons) -> None:
        before = found[-1].statement.args[1] if found else start
        if after is not before:
            statement = Term(sign, Sort.TRUTH, (before, after))
            found.append(Row(statement, _worded_reasons(statement, reasons, worded)))

    merged = _merged(links)
    times = next((link.times for link in links if link.times), None)
    for link in merged:
        if link.before is not terms.plain(link.before) or (found and _is_open(found[-1], link)):
            add(Op.EQ, worded(link.before), _DEFINITION)
        after = worded(link.after)
        if times and link is not merged[-1]:
            after = _in_order_of(found[-1].statement.args[1] if found else start, after, times)
        add(link.sign, after, link.reasons)
    add(Op.EQ, worded(terms.plain(links[-1].after)), _DEFINITION)
    return found or [Row(Term(Op.EQ, Sort.TRUTH, (start, start)), ())]


def _worded_reasons(statement: Term, reasons: Reasons, worded: Callable[[Term], Term]) -> Reasons:
    """The reasons to print beside a row: never none, and never the row itself."""
    low, high = statement.args
    if not reasons and statement.op is Op.LE and high is terms.top(high.sort):
        return ((TOP,),)
    if not reasons and statement.op is Op.LE and low is terms.bottom(low.sort):
        return ((Aside("0 is the bottom"),),)
    if not reasons:
        return ((Aside("simplifying"),),)
    only = reasons[0][0] if len(reasons) == len(reasons[0]) == 1 else None
    if isinstance(only, Term) and worded(only).args in ((low, high), (high, low)):
        return ((Cited("as given", only),),)
    return reasons


def _in_order_of(earlier: Term, product: Term, times: Term) -> Term:
    """The product with the factors that stay in their places, and the new ones in the first gap."""
    new, kept, gap = list(factors(product, times)), list[Term](), None
    for factor in factors(earlier, times):
        if factor in new:
            new.remove(factor)
            kept.append(factor)
        elif gap is None:
            gap = len(kept)
    kept[gap or 0 : gap or 0] = new
    return reduce(partial(terms.apply, times), kept)


def _is_open(row: Row, link: Link) -> bool:
    """Whether the link starts at the end of the row, whose definitions may then be closed."""
    return terms.plain(row.statement.args[1]) is link.before


def _merged(links: Links) -> list[Link]:
    is_long = sum(link.kind is not Kind.REARRANGEMENT for link in links) > MAX_UNMERGED
    groups: list[list[Link]] = []
    for place, link in enumerate(links):
        is_closing = all(later.kind is Kind.REARRANGEMENT for later in links[place:])
        if groups and (is_closing or _joins(groups[-1], links[place:], is_long)):
            groups[-1].append(link)
        else:
            groups.append([link])
    return [*map(_as_one, groups)]


def _as_one(group: list[Link]) -> Link:
    main = [link for link in group if link.kind is not Kind.REARRANGEMENT] or group
    is_equation = all(link.sign is Op.EQ or link.kind is Kind.REARRANGEMENT for link in main)
    reasons = united(link.reasons for link in main)
    return Link(Op.EQ if is_equation else Op.LE, group[0].before, group[-1].after, reasons)


def _is_silent(link: Link) -> bool:
    """Whether it only prepares the next link."""
    grows = written_size(terms.plain(link.after), {}) > written_size(terms.plain(link.before), {})
    return link.kind is Kind.REARRANGEMENT or (link.kind is Kind.EVIDENT and grows)


def _joins(group: list[Link], rest: Links, is_long: bool) -> bool:
    """Whether the first of the remaining links belongs in the row of the group."""
    link, main = rest[0], [link for link in group if not _is_silent(link)]
    if not main:
        return link.kind is not Kind.EVIDENT or terms.plain(link.before) is link.before
    if link.kind is Kind.EVIDENT:
        return not _is_silent(link)
    kinds = {part.kind for part in (*main, link)} - {Kind.EVIDENT}
    if kinds <= {Kind.VALUE, Kind.UNIT}:
        is_ahead = len(main) == 1 and rest[1:] and rest[1].kind is Kind.VALUE
        return len(main) < MAX_IN_A_ROW and bool(Kind.VALUE in kinds or is_ahead)
    if {main[-1].kind, link.kind} == {Kind.BOUND, Kind.BRANCH}:
        return len(main) == 1
    if main[-1].kind is Kind.BOUND and link.kind is Kind.BOUND:
        return is_long or link.reasons == main[-1].reasons
    return is_long and main[-1].kind is Kind.BOUND and link.kind is Kind.DETACHMENT
