"""What a Lean statement ranges over: the types for its sorts, and the classes that they are in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from exactfca.algebra.lattices import FiniteLattice
from exactfca.export.declarations import Declarations
from exactfca.kernel.domains import closure
from exactfca.logic import terms
from exactfca.logic.sorts import Kind
from exactfca.logic.terms import Op, Sort, Term

STANDING = {Sort.DEGREE: "L", Sort.OBJECT: "X", Sort.ATTRIBUTE: "Y"}


class Structure(IntEnum):
    """How much is asked of the main lattice. Each name is that of a class in the prelude."""

    CompleteLattice = 0
    CompleteChain = 1
    Scale = 2


@lru_cache(1 << 16)
def structure_of(term: Term) -> Structure:
    """What it takes to write the term down."""
    is_inner = term.op is Op.CONSTANT and term.sort.is_lattice and term.data not in (0, 1)
    if is_inner or term.op in (Op.GIVEN, Op.LABEL, Op.RELATION) or term.sort is Sort.PARAMETER:
        return Structure.Scale
    own = Structure.CompleteChain if term.op is Op.CONTINUOUS else Structure.CompleteLattice
    return max([own, *map(structure_of, term.args)])


def is_generic(term: Term) -> bool:
    """Whether it has a meaning over all universes and all complete lattices, or all chains."""
    return structure_of(term) < Structure.Scale and not any(
        part.op is Op.CONTINUOUS or (part.op is Op.CONSTANT and part.sort.is_universe)
        for part in terms.subterms(term)
    )


@dataclass
class Frame:
    """The types and classes that a statement in Lean ranges over.

    `types` has the Lean type of each base sort; `sizes` and `lattices` say which are fixed.

    `closed` has the given operators and constants that the main lattice is closed under, each with
    the hypothesis that says so, if there is one. If `closed` is None, it is closed under all.
    `structure` and `uses_finiteness` grow as a proof asks for more.
    """

    declarations: Declarations
    types: dict[Sort, str]
    structure: Structure = Structure.CompleteLattice
    sizes: Mapping[Sort, int] = field(default_factory=dict)
    lattices: Mapping[Sort, FiniteLattice] = field(default_factory=dict)
    closed: dict[Term, str | None] | None = None
    is_unit: bool = False
    uses_finiteness: bool = False

    @property
    def main(self) -> str:
        return self.types[Sort.DEGREE]

    @property
    def field(self) -> str:
        return f"Number {self.main}"

    def type_of(self, sort: Sort, is_argument: bool = False) -> str:
        """A universe or a lattice that only a proof mentions may be any one."""
        match sort.kind:
            case Kind.FUNCTION:
                parts = [self.type_of(part, True) for part in (*sort.arguments, sort.codomain)]
                return f"({' → '.join(parts)})" if is_argument else " → ".join(parts)
            case Kind.REAL:
                return self.field
            case Kind.UNIVERSE:
                return self.types.get(sort, "Unit")
            case Kind.LATTICE | Kind.TRUTH:
                return self.types.get(sort, "Prop")

    def is_outside(self, term: Term) -> bool:
        """Whether its value is a number that need not be a degree of the main lattice."""
        if self.closed is None or term.sort.codomain is not Sort.DEGREE:
            return False
        if term.op is Op.ITE:
            return any(map(self.is_outside, term.args[1:]))
        if term.op in (Op.APPLY, Op.MEET, Op.JOIN, Op.LAMBDA, Op.INF, Op.SUP):
            return not closure(term) <= self.closed.keys() and any(map(self.is_outside, term.args))
        return term.op is not Op.DEFINED and not closure(term) <= self.closed.keys()

    def is_fixed(self, sort: Sort) -> bool:
        return sort in self.sizes or sort in self.lattices

    def class_of(self, sort: Sort) -> str:
        return (self.structure if sort is Sort.DEGREE else Structure.CompleteLattice).name

    def ranging(self, sorts: Iterable[Sort]) -> list[Sort]:
        """Those lattices and universes that are not fixed, in the order in which they are bound."""
        free = [s for s in dict.fromkeys(sorts) if s in self.types and not self.is_fixed(s)]
        order = [*STANDING]
        return sorted(free, key=lambda s: (s.is_universe, order.index(s) if s in order else 3))

    def binders(self, sorts: Iterable[Sort]) -> list[str]:
        """For each of these sorts, the binders of its type and of its classes."""
        found = []
        for sort in self.ranging(sorts):
            classes = [self.class_of(sort)] if sort.is_lattice else ["Nonempty"]
            classes += ["Finite"] * (sort.is_universe and self.uses_finiteness)
            name = self.types[sort]
            found.append(" ".join([f"({name} : Type)", *(f"[{c} {name}]" for c in classes)]))
        return found
