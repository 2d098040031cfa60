"""The census: every structure of a kind and a size that meets some laws."""

from __future__ import annotations

import base64
import hashlib
import os
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from exactfca.algebra.degree_maps import DegreeMap
from exactfca.algebra.operators import Modifier
from exactfca.claims.claim import Claim
from exactfca.claims.named_laws import Law, as_laws
from exactfca.counting import TableProblem, as_law, monoids, shapes
from exactfca.counting.laws import ONE_ROW
from exactfca.errors import InputError, unknown_name
from exactfca.explore.kinds import KINDS
from exactfca.logic.terms import Op, Sort, Term, subterms
from exactfca.runtime.checkpoints import belongs_to, open_checkpoint
from exactfca.runtime.executors import workers
from exactfca.runtime.units import Split, map_units

MAX_GRADES = 20
# The version of the units in a checkpoint. Plain ones ground the laws on every lattice; the others
# leave out lattices that carry no t-norm, and may search directly.
_PLAIN_UNITS, _UNITS = 2, 4
_LATTICES_IN_A_UNIT = 16
_MOST_GROUNDED = 12


class Batch(NamedTuple):
    """Structures on one lattice. A table is the indices of its entries, row after row."""

    shape: shapes.Shape
    number: int
    tables: list[bytes]


def census(
    kind: str, grades: int, *, having: Law | Iterable[Law] = (), without: Law | Iterable[Law] = ()
) -> Census:
    """The structures of a kind, such as "tnorms" or "copulas", with `grades` elements.

    Each law of `having` holds in them, and each of `without` fails. A law is a claim or its name.

    >>> census("tnorms", 6).count(), census("tnorms", 6, having="involutive").count()
    (94, 7)
    >>> next(iter(census("tnorms", 3, without="idempotent")))
    TNorm([['0', '0', '0'], ['0', '0', '1/2'], ['0', '1/2', '1']], Chain(3))
    """
    if kind not in KINDS:
        raise unknown_name("kind of structure", kind, KINDS)
    if grades not in range(2, MAX_GRADES + 1):
        raise InputError(f"a census is taken on 2 to {MAX_GRADES} grades, not {grades!r}")
    return Census(kind, int(grades), as_laws(having), as_laws(without))


class Census:
    """Finite structures, found afresh for each question and never all held in memory.

    Iterating gives each as an Implication, a Modifier or a TNorm. A residuated lattice comes as its
    residuum `I`, with `I.lattice` and `I.tnorm`, and an adjoint triple as its three operators.
    """

    def __init__(
        self, kind: str, grades: int, having: tuple[Claim, ...], without: tuple[Claim, ...]
    ) -> None:
        self.name, self.kind, self.grades = kind, KINDS[kind], grades
        self.having, self.without = having, without
        for law in (*having, *without):
            from exactfca.checker.checking import vet  # The engines are slow to import.

            vet(law)
        subjects = self.kind.subjects
        self._hold = tuple(as_law(law, subjects) for law in (self.kind.axioms, *having))
        self._fail = tuple(as_law(law, subjects) for law in without)
        for law, term in zip(having + without, self._hold[1:] + self._fail, strict=True):
            if self.kind.on_every_lattice and _uses_numbers(term):
                raise InputError(
                    f"{law.name} takes degrees for numbers, which has a meaning only on a chain; "
                    "for the residuated chains, take the census of tnorms"
                )
        self._hold += (ONE_ROW,) * (Modifier in subjects)

    def count(
        self,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> int:
        """The number of structures.

        The work is shared among `jobs` processes, or on the Dask cluster of a `scheduler`.
        A `checkpoint` is a file from which an interrupted run goes on.
        """
        return sum(batch.number for batch in self.batches(False, jobs, scheduler, checkpoint))

    def stream(
        self,
        *,
        jobs: int = 1,
        scheduler: str | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Iterator[Any]:
        """Each structure, in an order that does not depend on the options, which are `count`'s."""
        for batch in self.batches(True, jobs, scheduler, checkpoint):
            if batch.tables:
                yield from map(
                    partial(self.kind.structure, shapes.lattice_of(batch.shape)), batch.tables
                )

    __iter__ = stream

    def batches(
        self,
        listing: bool,
        jobs: int = 1,
        scheduler: str | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> Generator[Batch, None, None]:
        """What each unit of work finds, in order; with the tables only if `listing`.

        Without tables, a number may be negative: it takes back what another has counted.
        """
        chain = shapes.chain_shape(self.grades)
        is_plain = bool(checkpoint) and belongs_to(checkpoint, self._job(listing, _PLAIN_UNITS))
        job = checkpoint and self._job(listing, _PLAIN_UNITS if is_plain else _UNITS)
        every = shapes.shapes(self.grades, bool if is_plain else monoids.may_be_residuated)
        lattices = every if self.kind.on_every_lattice else [chain]
        whole = TableProblem(shapes.lattice_of(chain), self._hold, self._fail, self.kind.by_tnorm)
        with (
            workers(jobs, scheduler) as pool,
            open_checkpoint(checkpoint, job, encode=_encode, decode=_decode) as journal,
        ):
            work: Callable[[Any], Batch | Split[Batch]]
            units: Iterable[Any]
            if self._is_direct and not is_plain:
                if jobs > 1:
                    monoids.prepare(self.grades)
                work = partial(_work_directly, listing)
                roots = ((shape, None) for shape in lattices)
                units = iter(lambda: [*islice(roots, 1 if listing else _LATTICES_IN_A_UNIT)], [])
            else:
                parts = [(1, whole)] if listing or self.kind.on_every_lattice else whole.sieve()
                if jobs > 1:
                    parts[-1][1].prepare(listing)
                work = partial(_work, parts, listing)
                units = ((shape, part, None) for shape in lattices for part in range(len(parts)))
            batches: Iterator[Batch] = map_units(work, units, pool, journal)
            yield from batches

    @property
    def _is_direct(self) -> bool:
        """Without further laws, t-norms have a search of their own, which starts at once."""
        is_slow_to_ground = self.kind.on_every_lattice or self.grades > _MOST_GROUNDED
        return self.kind.by_tnorm and not (self.having or self.without) and is_slow_to_ground

    def _job(self, listing: bool, units: int) -> object:
        hold, fail = ([*map(_digest, statements)] for statements in (self._hold, self._fail))
        return ["census", units, self.name, self.grades, listing, hold, fail]

    def describe(self, number: int | None = None) -> str:
        """As in "7 t-norms on 6 grades with involutive"."""
        noun = self.kind.singular + "s" * (number != 1)
        size = "of {} elements" if self.kind.on_every_lattice else "on {} grades"
        words = [noun if number is None else f"{number:,} {noun}", size.format(self.grades)]
        clauses = [
            f"{word} {', '.join(law.name for law in group)}"
            for word, group in (("with", self.having), ("without", self.without))
            if group
        ]
        return " ".join([*words, " and ".join(clauses)]).rstrip()

    def __repr__(self) -> str:
        return f"<census of {self.describe()}>"


def _uses_numbers(law: Term) -> bool:
    return any(
        term.op in (Op.GIVEN, Op.RELATION) or (term.op is Op.CONSTANT and term.data not in (0, 1))
        for term in subterms(law)
    )


def _work(parts: list[tuple[int, TableProblem]], listing: bool, unit: Any) -> Split[Batch]:
    shape, part, branch = unit
    sign, problem = parts[part]
    problem = replace(problem, lattice=shapes.lattice_of(shape))
    if problem.is_impossible or shapes.is_rigid(shape):
        number, tables, rest = problem.explore(branch, listing)
    else:
        _, tables, rest = problem.explore(branch, listing=True)
        tables = shapes.one_of_each_class(shape, tables)
        number = len(tables)
    batch = Batch(tuple(shape), sign * number, tables * listing)
    return Split(batch, [(shape, part, other) for other in rest])


def _work_directly(listing: bool, unit: Any) -> Split[Batch]:
    """Search a list of branches, each on its lattice, and split off what follows a long one.

    A unit that lists tables has a single branch.
    """
    total, waiting = 0, list(unit)
    while waiting:
        shape, branch = waiting.pop(0)
        number, tables, rest = monoids.explore(tuple(shape), branch, listing)
        total += number
        if rest:
            break
    later = [[(shape, other)] for other in rest]
    if waiting:
        later.append(waiting)
    return Split(Batch(tuple(shape), total, tables), later)


def _encode(batch: Batch) -> Any:
    packed = zlib.compress(b"".join(batch.tables), 1) if batch.tables else b""
    return batch.shape, batch.number, base64.b64encode(packed).decode()


def _decode(entry: Any) -> Batch:
    shape, number, packed = entry
    flat, area = zlib.decompress(base64.b64decode(packed)) if packed else b"", len(shape) ** 2
    return Batch(tuple(shape), number, [flat[at : at + area] for at in range(0, len(flat), area)])


def _digest(law: Term) -> str:
    """Stands for what a law says, whatever it is called; an edited law is another job."""

    @cache
    def digest(term: Term) -> str:
        data = term.data
        if isinstance(data, DegreeMap):
            data = data.formula, data.lattice, data.table
        # Stored checkpoints depend on this spelling.
        spelt = "<Sort.DEGREE: 'degree'>" if data is Sort.DEGREE else repr(data)
        parts = f"({term.op.value!r}, {spelt}, {[*map(digest, term.args)]})"
        return hashlib.sha256(parts.encode()).hexdigest()

    return digest(law)
