"""Folding: putting a claim's own definitions back into the plain terms of the engines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from exactfca.logic import builtins, idioms, sorts, terms
from exactfca.logic.abridging import is_repetitive
from exactfca.logic.builtins import Builtin
from exactfca.logic.terms import BINDERS, Op, Sort, Term
from exactfca.prover.matching import filled, is_flexible, matches

MAX_CALLS = 200


_OPENED = "kept open"


def opened(extremum: Term) -> Term:
    """The same infimum or supremum, marked so that folding leaves it written out."""
    return Term(Op.DEFINED, extremum.sort, (extremum,), _OPENED)


class Folder:
    """Rewrites plain terms with the definitions that some statements call, on any arguments."""

    def __init__(self, stated: Sequence[Term], abbreviations: Sequence[Term] = ()) -> None:
        """The `abbreviations` are further definitions, to be used wherever they fit."""
        self._written = {terms.plain(statement): statement for statement in stated}
        calls = [*_calls(abbreviations), *islice(_calls(stated), MAX_CALLS)]
        calls = [call for call in calls if not is_repetitive(terms.plain(call))]
        calls = [_abridged(call, abbreviations) for call in calls]
        general = sorted(dict.fromkeys(_generalised(calls)), key=_vagueness)
        self._patterns: dict[Op, list[tuple[Term, Term]]] = {}
        for call in (*calls, *general):
            pattern = terms.lowered(call)
            if not is_flexible(pattern) and pattern.args:
                self._patterns.setdefault(pattern.op, []).append((pattern, call))
        self._done: dict[Term, Term] = {}
        self._done = {
            plain: statement
            for plain, statement in self._written.items()
            if not abbreviations or {*abbreviations}.isdisjoint(terms.subterms(self.fold(plain)))
        }
        self._done |= {head.args[0]: head for head in abbreviations}

    def fold(self, term: Term) -> Term:
        """A term that means the same: it has the same plain form."""
        plain = terms.plain(term)
        if term.loose or is_repetitive(plain):
            return self._written.get(plain, plain)
        folded = self._folded(term)
        return folded if terms.plain(folded) is plain else plain

    def inside(self, term: Term) -> Term:
        """The term with only its parts folded."""
        if term.op in (Op.WITNESS, Op.NAMED, Op.DEFINED) or is_repetitive(term):
            return term
        if term.op in BINDERS:
            variable = terms.fresh(term.data, terms.Role.ARBITRARY)
            return terms.bind(term.op, variable, self._folded(term.at(variable)))
        return term.with_args(map(self._folded, term.args))

    def _folded(self, term: Term) -> Term:
        if term.op is Op.DEFINED and term.data == _OPENED:
            return self.inside(term.args[0])
        if term not in self._done:
            # A definition may take the very term that it gives, as one that ignores a part does.
            self._done[term] = term
            self._done[term] = self._as_call(term) or self._of_sets(term) or self.inside(term)
        return self._done[term]

    def _as_call(self, term: Term) -> Term | None:
        for pattern, call in self._patterns.get(term.op, ()):
            for binding in matches(pattern, term):
                if term in binding.values() or {*terms.placeholders(call)} - {*binding}:
                    continue
                values = {hole: self._folded(value) for hole, value in binding.items()}
                folded = filled(call, values)
                if all(map(_is_telling, values.values())) and terms.plain(folded) is terms.plain(
                    term
                ):
                    return folded
        return None

    def _of_sets(self, statement: Term) -> Term | None:
        """A comparison at all points as one of sets."""
        points, body = [], statement
        while body.op is Op.FORALL and body.data.is_universe:
            points.append(terms.fresh(body.data, terms.Role.ARBITRARY))
            body = body.at(points[-1])
        if not points or body.op not in (Op.LE, Op.EQ) or not body.args[0].sort.is_lattice:
            return None
        sides = [terms.abstraction(points, self._folded(side)) for side in body.args]
        if not all(map(_is_telling, sides)):
            return None
        return (terms.le if body.op is Op.LE else terms.eq)(*sides)


def _abridged(call: Term, abbreviations: Sequence[Term]) -> Term:
    heads = {head.args[0]: head for head in abbreviations}
    return (
        terms.rewrite(call, lambda t: t if t.op is Op.DEFINED else heads.get(terms.plain(t)))
        if heads
        else call
    )


def _is_telling(value: Term) -> bool:
    """Whether it can be written without a bound point, and is no constant set."""
    if value.op is not Op.LAMBDA or not value.sort.is_relation:
        return True
    points, cell = idioms.at_points(value)
    return bool(idioms.sets_in(cell, points))


def _calls(stated: Iterable[Term]) -> Iterator[Term]:
    """Each call of a definition, outer ones first, with placeholders for what is bound in it."""
    pending, seen = [(term, 0) for term in stated], set[Term]()
    for term, depth in pending:
        if term in seen or term.is_plain:
            continue
        seen.add(term)
        head = terms.head_of(term)
        if term.op in BINDERS:
            pending.append((term.at(terms.placeholder(("bound", depth), term.data)), depth + 1))
        elif head.op is not Op.DEFINED:
            pending += [(arg, depth) for arg in term.args]
        else:
            given = list(term.args[1:] if head is not term else ())
            places = enumerate(head.sort.arguments)
            holes = [terms.placeholder(("place", k, depth), sort) for k, sort in places]
            count = min(len(given), idioms.arity(head))
            args = given[:count] + (holes[count:] if head.data is not Builtin.CONVERSE else [])
            if not isinstance(head.data, Op) and head.data is not Builtin.SINGLETON:
                yield terms.apply(head, *args)
            pending += [(arg, depth) for arg in given]
            pending.append((terms.apply(head.args[0], *args), depth + 1))


def _generalised(calls: Iterable[Term]) -> Iterator[Term]:
    """Each call on any sets and degrees. Operators stay, as does a relation beside a set."""
    for call in calls:
        head, *args = call.args if call.op is Op.APPLY else [call]
        has_set = any(arg.sort.is_relation and len(arg.sort.arguments) == 1 for arg in args)
        for place, arg in enumerate(args):
            is_context = has_set and arg.sort.is_relation and len(arg.sort.arguments) > 1
            if not arg.sort.arguments or (arg.sort.is_relation and not is_context):
                args[place] = terms.placeholder(("any", place), arg.sort)
        yield terms.apply(head, *args)
        if head.data in (Builtin.UP, Builtin.DOWN) and args[2].sort is Sort.BINARY:
            yield from _derivations(args[0], args[2])


def _derivations(R: Term, I: Term) -> Iterator[Term]:
    """A call of up and one of down: a proof about one may well use the other."""
    for derive, (start, end) in (
        (builtins.up, R.sort.arguments),
        (builtins.down, R.sort.arguments[::-1]),
    ):
        start_set = terms.placeholder(("any", 1), sorts.function(start, R.sort.codomain))
        yield terms.apply(derive(R, start_set, I), terms.placeholder(("any", 3), end))


def _vagueness(call: Term) -> tuple[int, int]:
    """A sort key under which a call that fixes more comes first."""
    fixed = [part for part in terms.subterms(terms.plain(call)) if not terms.is_placeholder(part)]
    return -len(fixed), isinstance(terms.head_of(call).data, Builtin)
