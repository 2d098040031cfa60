"""An equation or an inequality as a chain of links, with inner chains spliced into it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from exactfca.logic import terms
from exactfca.logic.terms import ONE, Op, Term
from exactfca.prover.lemmas import UNITS
from exactfca.prover.products import DISTRIBUTING, DROPPING, REARRANGING
from exactfca.prover.simplifying import ABSORBING, ONE_POINT
from exactfca.report.arguments.reasons import ADJUNCTION, Reason, Reasoner, Reasons, united
from exactfca.report.arguments.steps import CONGRUENCE, Step
from exactfca.report.folding import opened

# A longer chain is shown on its own, not inside a larger term.
MAX_SPLICED = 8
_UNITS = {law.name for law in UNITS}
_MONOTONY = ("tnorm_monotony", "implication_monotony")


class Kind(Enum):
    STEP = auto()
    BOUND = auto()  # from an infimum to one of its terms, or the like
    BRANCH = auto()  # from a degree by cases to one of them
    DETACHMENT = auto()
    COMPOUND = auto()  # an argument in one link
    DISTRIBUTION = auto()
    VALUE = auto()  # a degree is 0 or 1 in this case
    UNIT = auto()  # a law of 0 or 1, or the choice of a point
    REARRANGEMENT = auto()  # of factors: it gets no row
    EVIDENT = auto()  # its result takes the place of the row before


class Link(NamedTuple):
    """One equation or inequality of a chain.

    `argued` is the step of a link that takes an argument of its own, such as cases, and `times` the
    t-norm of a rearrangement.
    """

    sign: Op
    before: Term
    after: Term
    reasons: Reasons = ()
    kind: Kind = Kind.STEP
    argued: Step | None = None
    times: Term | None = None


Links = tuple[Link, ...]


def backwards(links: Links) -> Links:
    return tuple(link._replace(before=link.after, after=link.before) for link in reversed(links))


def inside(context: Callable[[Term], Term], links: Links) -> Links:
    moved = (
        k._replace(before=context(k.before), after=context(k.after), argued=None) for k in links
    )
    return tuple(link for link in moved if terms.plain(link.before) is not terms.plain(link.after))


def adjunction(step: Step) -> int | None:
    """0 for a step from a ⊗ c ≤ b to c ≤ a → b, 1 for the step back, and None for any other."""
    if step.rule != "modus_ponens" or step.sources[0].rule != "conjunct":
        return None
    law = step.sources[0].origin()
    is_adjunction = law.rule == "lemma" and law.arguments[0] == "adjoint" and law.is_law
    return int(step.sources[0].arguments[1]) if is_adjunction else None


def is_termwise(step: Step) -> bool:
    rules = [source.rule for source in step.sources] if step.rule == "modus_ponens" else []
    return rules == ["extremal", "generalise"]


class Chains:
    """`of(step)` gives the links of a step that is an equation or an inequality."""

    def __init__(self, reasoner: Reasoner) -> None:
        self.reasoner = reasoner
        self.of = cache(self._of)

    def forget(self) -> None:
        """Clear the caches, which depend on the steps that the reader has seen."""
        self.of.cache_clear()
        self.reasoner.of.cache_clear()

    def _of(self, step: Step) -> Links:
        low, high = step.statement.args
        if low is high:
            return ()
        links = self._links(step)
        is_long = sum(link.kind is not Kind.REARRANGEMENT for link in links) > 1
        if (is_long or any(link.argued for link in links)) and self.reasoner.is_shown(step):
            return self._link(step, ((step,),))
        return links

    def _link(self, step: Step, reasons: Reasons, kind: Kind = Kind.STEP) -> Links:
        argued = step if reasons == ((step,),) and not self.reasoner.is_shown(step) else None
        low, high = step.statement.args
        return (Link(step.statement.op, low, high, reasons, kind, argued),)

    def _links(self, step: Step) -> Links:
        sources = step.sources
        match step.rule:
            case "transitive":
                return self.of(sources[0]) + self.of(sources[1])
            case "weaken":
                return self.of(sources[0])
            case "symmetric":
                return tuple(k._replace(argued=None) for k in backwards(self.of(sources[0])))
            case "bound" | "part_bound":
                return self._link(step, self.reasoner.of(step), Kind.BOUND)
            case "branch":
                reasons = self.reasoner.of(step)
                return self._link(step, reasons, Kind.BRANCH if reasons else Kind.EVIDENT)
            case "lemma":
                return self._lemma(step)
            case "substitute":
                return self._substituted(step)
            case "antisymmetric":
                return self._equation(step)
            case "below_meet" | "join_below":
                return self._in_both(step) or self._at_once(step, step.sources)
            case "modus_ponens" if is_termwise(step):
                return self._under_binder(step) or self._link(step, ((step,),))
            case "modus_ponens" if adjunction(step) == 0:
                return self._at_once(step, step.sources[1:])
            case "modus_ponens" if adjunction(step) == 1:
                return self._detached(step)
            case "modus_ponens" if links := self._monotone(step):
                return links
        return self._link(step, self.reasoner.of(step), _kind(step))

    def _equation(self, step: Step) -> Links:
        """The links for a proof by antisymmetry. One half is enough if it is made of equations."""
        first, second = map(self.of, step.sources)
        for half in first, backwards(second):
            if half and all(link.sign is Op.EQ and not link.argued for link in half):
                return half
        if all(
            half.origin().rule == "assume" and half.rule != "modus_ponens" for half in step.sources
        ):
            return self._link(step, self.reasoner.of_sources(step))
        return self._link(step, self.reasoner.of(step))

    def _inner(self, step: Step) -> Links:
        links = self.of(step)
        return links if len(links) <= MAX_SPLICED else self._link(step, ((step,),))

    def _lemma(self, step: Step) -> Links:
        name, (low, high) = step.arguments[0], step.statement.args
        if name in (REARRANGING, DROPPING):
            laws = terms.subterms(*(part.statement for part in step.below() if part.is_law))
            applied = (part.args[0] for part in laws if part.op is Op.APPLY)
            times = next(applied, None)
            had, kept = (Counter(factors(side, times)) for side in (low, high))
            if {*(had - kept), *(kept - had)} <= {ONE}:
                reasons = self._structural(step)
                return (Link(Op.EQ, low, high, reasons, Kind.REARRANGEMENT, times=times),)
            return self._link(step, (("a product lies below its factors",),))
        if name == DISTRIBUTING:
            reason = f"distributivity of ⊗ over {'⋁' if high.op is Op.SUP else '∨'}"
            return self._link(step, ((reason,),), Kind.DISTRIBUTION)
        if name == ONE_POINT:
            reasons = united([tuple(self._off_one_point(step)), self.reasoner.laws_below(step)])
            return (Link(Op.EQ, opened(low), high, reasons),)
        if name == ABSORBING:
            return self._link(step, (), Kind.EVIDENT)
        return self._link(step, self.reasoner.of(step))

    def _structural(self, step: Step) -> Reasons:
        words = {"commutative": "commutativity", "associative": "associativity", "unital": "unit"}
        used = (part.arguments[0] for part in step.below() if part.is_law)
        return united(((words[name],),) for name in used if name in words)

    def _off_one_point(self, step: Step) -> Iterator[Reason]:
        extremum = step.statement.args[0]
        bounds = (part for part in step.below() if part.rule == "bound")
        single = next(part.arguments[1] for part in bounds if part.arguments[0] is extremum)
        point = terms.fresh(extremum.data)
        tests = terms.eq(point, single), terms.eq(single, point)
        for part in terms.subterms(extremum.at(point)):
            if part.op is Op.ITE and part.args[0] in tests and not part.loose:
                yield terms.abstraction([point], part), " is ", part.args[2], " off ", single
                return

    def _substituted(self, step: Step) -> Links:
        predicate, a, b = step.arguments[:3]
        equal, known = step.sources
        hole = terms.fresh(a.sort)
        body = terms.apply(predicate, hole)
        if not a.sort.arguments:
            changes = self._inner(equal)
        elif changes := self._at_each_point(equal):
            body = _opened_around(body, hole)
        else:
            changes = (Link(Op.EQ, a, b, self.reasoner.of_premise(equal)),)

        def side(place: int) -> Links:
            return inside(lambda part: terms.substitute(body.args[place], {hole: part}), changes)

        return backwards(side(0)) + self.of(known) + side(1)

    def _at_each_point(self, equal: Step) -> Links:
        if equal.rule != "generalise" or not equal.sources[0].is_comparison:
            return ()
        point, links = equal.arguments[0], self._inner(equal.sources[0])
        if not self._is_general(links, point):
            return ()
        return inside(lambda part: terms.abstraction([point], part), links)

    def _is_general(self, links: Links, point: Term) -> bool:
        """Whether the reasons can be given where the point is bound."""
        for part in (part for link in links for reason in link.reasons for part in reason):
            if isinstance(part, Step) and not self.reasoner.is_shown(part):
                return False
            if isinstance(part, Term) and point in terms.free_variables(part):
                return False
        sides = (side for link in links for side in (link.before, link.after))
        chosen = (part for part in terms.subterms(*sides) if part.op is Op.WITNESS)
        return all(point not in terms.free_variables(witness) for witness in chosen)

    def _under_binder(self, step: Step) -> Links:
        """The links from one infimum or supremum to another, term by term; or none."""
        extremum, other = step.sources[0].arguments
        point, links = step.sources[1].arguments[0], self.of(step.sources[1].sources[0])
        if (other.op, other.data) != (extremum.op, extremum.data) or len(links) < 2:
            return ()
        end, rest = (
            (links[0].after, links[1:]) if other.op is Op.INF else (links[-1].before, links[:-1])
        )
        if end is not other.at(point) or not self._is_general(rest, point) or len(rest) > 2:
            return ()
        return inside(lambda part: opened(terms.bind(other.op, point, part)), rest)

    def _in_both(self, step: Step) -> Links:
        """The links from one meet or join to another, part by part; or none."""
        is_meet = step.rule == "below_meet"
        low, high = step.statement.args
        if low.op is not high.op:
            return ()
        links: Links = ()
        for place, source in enumerate(step.sources):
            own = self._inner(source)
            if (
                not own
                or (own[0].after if is_meet else own[-1].before)
                is not (low if is_meet else high).args[place]
            ):
                return ()
            parts = (*high.args[:place], *low.args[place:])
            links += _in_place(low.with_args(parts), place, own[1:] if is_meet else own[:-1])
        return links

    def _at_once(self, step: Step, premises: tuple[Step, ...]) -> Links:
        """An adjunction, a meet or a join in one link, if no premise takes more than one."""
        chains = [[k for k in self.of(p) if k.kind is not Kind.REARRANGEMENT] for p in premises]
        reasons = united(link.reasons for links in chains for link in links)
        is_long = any(links[1:] or links[0].kind is Kind.COMPOUND for links in chains if links)
        if is_long or any(isinstance(reason[0], Step) for reason in reasons):
            return self._link(step, ((step,),))
        if step.rule == "modus_ponens":
            return self._link(step, united([(ADJUNCTION,), reasons]), Kind.COMPOUND)
        own = self.reasoner.definition(step.statement.args[step.rule == "below_meet"])
        return self._link(step, united([(own,), reasons]), Kind.COMPOUND)

    def _detached(self, step: Step) -> Links:
        """From c ≤ a → b, the chain a ⊗ c ≤ a ⊗ (a → b) ≤ b."""
        (product, b), residual = step.statement.args, step.sources[1].statement.args[1]
        last = product.with_args([*product.args[:2], residual])
        detachment = Link(Op.LE, last, b, (ADJUNCTION,), Kind.DETACHMENT)
        return (*_in_place(product, 2, self._inner(step.sources[1])), detachment)

    def _monotone(self, step: Step) -> Links:
        """The chains of the arguments that differ, if the premises of a law compare them."""
        (law, premise), (low, high) = step.sources, step.statement.args
        if step.statement.op is not Op.LE or not low.op is high.op is Op.APPLY:
            return ()
        premises = {part.statement: part for part in premise.parts()}
        links: Links = ()
        for place, (old, new) in enumerate(zip(low.args, high.args, strict=False)):
            if old is new:
                continue
            if not (old.sort.is_lattice and new.sort is old.sort):
                return ()
            rising = premises.get(terms.le(old, new)) or premises.get(terms.eq(old, new))
            falling = premises.get(terms.le(new, old))
            if not (source := rising or falling):
                return ()
            own = self._inner(source) if rising else backwards(self._inner(source))
            links += _in_place(low.with_args([*high.args[:place], *low.args[place:]]), place, own)
            premises.pop(source.statement, None)
        origin = law.origin()
        is_familiar = origin.is_law and origin.arguments[0] in (*_MONOTONY, CONGRUENCE)
        cited = () if is_familiar else self.reasoner.of(law)
        cited = united([cited, *map(self.reasoner.of_premise, premises.values())])
        first = next((k for k, link in enumerate(links) if link.sign is Op.LE), None)
        if first is None or not cited:
            return links
        marked = links[first]._replace(
            reasons=united([links[first].reasons, cited]), kind=Kind.STEP
        )
        return (*links[:first], marked, *links[first + 1 :])


def _kind(step: Step) -> Kind:
    law = step.origin()
    name = law.arguments[0] if law.is_law else None
    if step.statement.op is not Op.EQ:
        return Kind.DETACHMENT if name == "MP" else Kind.STEP
    is_value = step.rule == "assume" and step.statement.args[1].op is Op.CONSTANT
    if is_value or name in ("false_premise", "true_premise"):
        return Kind.VALUE
    return Kind.UNIT if step.rule == "attained" or name in _UNITS else Kind.STEP


def _in_place(term: Term, place: int, links: Links) -> Links:
    return inside(
        lambda part: term.with_args([*term.args[:place], part, *term.args[place + 1 :]]), links
    )


def _opened_around(term: Term, hole: Term) -> Term:
    """The term with each infimum and supremum that holds the hole kept open."""
    if hole not in terms.free_variables(term):
        return term
    inner = term.with_args(_opened_around(arg, hole) for arg in term.args)
    return opened(inner) if term.op in (Op.INF, Op.SUP) else inner


def factors(product: Term, times: Term | None) -> Iterator[Term]:
    if product.op is Op.APPLY and product.args[0] is times:
        for part in product.args[1:]:
            yield from factors(part, times)
    else:
        yield product
