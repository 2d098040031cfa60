"""The finite lattices up to isomorphism, and their symmetries.

A shape lists, for each element, the set of those above or at it as a bit mask. Elements
come after all that lie below them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, product
from operator import itemgetter
from string import ascii_lowercase

from exactfca.algebra.lattices import Chain, FiniteLattice
from exactfca.counting.nodes import mask_of, members
from exactfca.errors import InputError
from exactfca.runtime.deadline import tick

Shape = tuple[int, ...]
MAX_ELEMENTS = len(ascii_lowercase) + 2


def lattices(size: int) -> Iterator[FiniteLattice]:
    """Every lattice with `size` elements, once up to isomorphism; the chain comes first.

    >>> [sum(1 for _ in lattices(size)) for size in range(2, 8)]
    [1, 1, 2, 5, 15, 53]
    """
    return map(lattice_of, shapes(size))


def chain_shape(size: int) -> Shape:
    return tuple((1 << size) - (1 << element) for element in range(size))


@cache
def _chain(size: int) -> Chain:
    return Chain(size)


def lattice_of(shape: Sequence[int]) -> FiniteLattice:
    size = len(shape)
    if tuple(shape) == chain_shape(size):
        return _chain(size)
    order = [[bool(above >> element & 1) for element in range(size)] for above in shape]
    return FiniteLattice(["0", *ascii_lowercase[: size - 2], "1"], order)


def shapes(size: int, is_wanted: Callable[[Shape], bool] = bool) -> Iterator[Shape]:
    """The chain, and the other lattices that pass a test which isomorphisms keep.

    Taking an atom from a lattice leaves a lattice, so each is a smaller one plus an atom.
    """
    if not 2 <= size <= MAX_ELEMENTS:
        raise InputError(f"lattices are listed for 2 to {MAX_ELEMENTS} elements, not {size}")
    yield chain_shape(size)
    seen = {chain_shape(size)}
    for smaller in shapes(size - 1) if size > 2 else ():
        for above in _places_for_an_atom(smaller):
            tick()
            larger = (2**size - 1, above << 1 | 0b10, *(element << 1 for element in smaller[1:]))
            if is_wanted(larger) and (shape := _canonical(larger)) not in seen:
                seen.add(shape)
                yield shape


def _places_for_an_atom(shape: Shape) -> list[int]:
    """The up-sets without 0 in which what lies above any other element has a least member."""
    places = [shape[-1]]
    for element in range(len(shape) - 2, 0, -1):
        bit = 1 << element
        with_it = [place | bit for place in places if shape[element] & ~place == bit]
        places = [place for place in places if place & shape[element] in shape] + with_it
    return places


def _canonical(shape: Shape) -> Shape:
    """The least of the relabellings that list the elements by kind."""
    below = down_sets(shape)

    def arrangements(elements: list[int]) -> Iterator[tuple[int, ...]]:
        # Swapping two elements with the same neighbours changes nothing.
        distinct = {(shape[e] ^ 1 << e, below[e] ^ 1 << e): e for e in elements}
        for first in distinct.values():
            rest = [element for element in elements if element != first]
            yield from ((first, *others) for others in (arrangements(rest) if rest else [()]))

    def relabelled(parts: Sequence[Sequence[int]]) -> Shape:
        place = {e: at for at, e in enumerate(e for part in parts for e in part)}
        return tuple(mask_of(place[element] for element in members(shape[e])) for e in place)

    kind = _kinds(shape).__getitem__
    classes = (list(alike) for _, alike in groupby(sorted(range(len(shape)), key=kind), kind))
    return min(map(relabelled, product(*map(arrangements, classes))))


def down_sets(shape: Sequence[int]) -> list[int]:
    """For each element, the set of those below or at it."""
    below = [0] * len(shape)
    for element, above in enumerate(shape):
        for other in members(above):
            below[other] |= 1 << element
    return below


def _kinds(shape: Sequence[int]) -> list[tuple[object, ...]]:
    """For each element, something that isomorphisms keep and that grows with the order."""
    cones = list(zip(down_sets(shape), shape, strict=True))
    sizes = [(below.bit_count(), above.bit_count()) for below, above in cones]
    return [
        (size, sorted(sizes[element] for element in members(below | above)))
        for size, (below, above) in zip(sizes, cones, strict=True)
    ]


def automorphisms(shape: Sequence[int]) -> list[tuple[int, ...]]:
    """The permutations that keep the order, the identity first."""
    kinds = _kinds(shape)
    maps: list[tuple[int, ...]] = [()]
    for element, kind in enumerate(kinds):
        maps = [
            (*images, image)
            for images in maps
            for image in range(len(shape))
            if kinds[image] == kind
            and image not in images
            and all(shape[a] >> element & 1 == shape[b] >> image & 1 for a, b in enumerate(images))
        ]
    return maps


def one_of_each_class(shape: Sequence[int], tables: Iterable[bytes]) -> list[bytes]:
    """Of the tables that automorphisms carry into each other, the least."""
    relabellings = _relabellings(tuple(shape))
    return [
        table
        for table in tables
        if all(table <= bytes(cells(table)).translate(values) for cells, values in relabellings)
    ]


@lru_cache(maxsize=4)
def _relabellings(shape: Shape) -> list[tuple[Callable[[bytes], Iterable[int]], bytes]]:
    size = len(shape)
    return [
        (
            itemgetter(*(a * size + b for a in images for b in images)),
            bytes.maketrans(bytes(images), bytes(range(size))),
        )
        for images in automorphisms(shape)[1:]
    ]


def is_rigid(shape: Sequence[int]) -> bool:
    """Whether the identity is its only automorphism."""
    return not _relabellings(tuple(shape))
