"""A graded Galois connection as a crisp context with the same concepts."""

from __future__ import annotations

import numpy as np

from exactfca.errors import InputError
from exactfca.fca.kernels.bits import WIDTH, Array, pack
from exactfca.fca.kernels.connection import Connection

MAX_CELLS = 1 << 27


def _kept_grades(connection: Connection) -> list[Array]:
    return [np.unique(hedge[hedge > 0]) for hedge in connection.hedges]


def fits(connection: Connection) -> bool:
    objects, attributes = np.multiply(
        connection.cells.shape, [len(grades) for grades in _kept_grades(connection)]
    ).tolist()
    return bool(objects * attributes <= MAX_CELLS)


def require_fit(connection: Connection, job: str) -> None:
    if not fits(connection):
        raise InputError(
            f"objects × attributes × grades² is past the limit of {MAX_CELLS} for {job}; use fewer "
            "--grades, or a part of the table"
        )


class ScaledContext:
    """The crisp context in which the object (a, x) has the attribute (b, y) if b <= I(a, R(x, y)).

    Rare attributes come first and like objects lie together, which keeps the search narrow
    and its extents in few words.
    """

    def __init__(self, connection: Connection):
        self.shape = connection.cells.shape
        self.object_grades, self.attribute_grades = _kept_grades(connection)
        self.objects = len(self.object_grades) * self.shape[0]
        self.attributes = len(self.attribute_grades) * self.shape[1]

        derived = connection.terms[0][self.object_grades][:, connection.cells]
        crosses = connection.order[self.attribute_grades][:, derived].transpose(1, 2, 0, 3)
        crosses = crosses.reshape(self.objects, self.attributes)
        by_rarity = np.argsort(crosses.sum(axis=0), kind="stable")
        rows = pack(crosses[:, by_rarity])
        by_likeness = np.lexsort(rows.T)
        self.rows = rows[by_likeness]
        self.columns = pack(crosses[by_likeness].T[by_rarity])
        self.object_places = np.argsort(by_likeness)
        self.attribute_places = np.argsort(by_rarity)
        self.at_top = pack(by_likeness[None] >= self.objects - self.shape[0])[0]

    def extents(self, words: Array) -> Array:
        """Rows of grades for sets of scaled objects."""
        return _grades(words, self.object_places, self.object_grades, self.shape[0])

    def intents(self, words: Array) -> Array:
        return _grades(words, self.attribute_places, self.attribute_grades, self.shape[1])


def _grades(words: Array, places: Array, grades: Array, names: int) -> Array:
    """Sets of scaled names as rows of grades. Inside, the sets run along the last axis."""
    octets = np.ascontiguousarray(words, "<i8").view(np.uint8).T.astype(grades.dtype, order="C")
    word, bit = np.divmod(places.reshape(len(grades), names), WIDTH)
    masks = (1 << bit % 8).astype(grades.dtype)[..., None]
    result, members = np.zeros((2, names, len(words)), grades.dtype)
    for grade, rows, mask in zip(grades, 8 * word + bit // 8, masks, strict=True):
        octets.take(rows, axis=0, out=members, mode="clip")
        members &= mask
        np.sign(members, out=members)
        members *= grade
        np.maximum(result, members, out=result)
    return result.T  # type: ignore[no-any-return]
