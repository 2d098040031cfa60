"""Contexts: tables of degrees with named objects and attributes, and what can be asked of them.

The searches import numpy, so each is loaded by the method that needs it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

from exactfca.algebra.implications import lukasiewicz
from exactfca.algebra.lattices import Lattice
from exactfca.algebra.operators import Operator
from exactfca.algebra.worlds import world
from exactfca.fca import queries
from exactfca.fca.coded import CodedContext
from exactfca.fca.derivation import Concept
from exactfca.fca.fast_derivation import derive, is_given
from exactfca.fca.fixed_points import FixedPoints, fixed_points, nearest_concept
from exactfca.fca.linguistic import STANDARD_LABELS
from exactfca.fca.sets import FuzzySet

if TYPE_CHECKING:
    from exactfca.fca.concepts import ConceptLattice
    from exactfca.fca.factors import Factors
    from exactfca.fca.rules import Basis, Rules


class Context(CodedContext):
    """A degree R[x, y] for each object x and attribute y.

    `rows` may also be a numpy array or a pandas frame, among whose labels `objects` and
    `attributes` choose. A cell is a number, a sympy expression or an interval such as
    "[0.2, 0.5]"; None or NaN is an absent value, the interval [0, 1].

    >>> Context([[1, 0.5], ["1/3", 0]], objects=["ash", "elm"])
          y1   y2
    ash    1  1/2
    elm  1/3    0
    """

    def up(self, A: Any, I: Operator) -> Any:
        """The degree to which all objects of A have each attribute."""
        return derive(self, A, I, side=0)

    def down(self, B: Any, I: Operator) -> Any:
        """The degree to which each object has all attributes of B."""
        return derive(self, B, I, side=1)

    def concept(self, start: Any, I: Operator) -> Concept:
        """The concept nearest to a set; InputError if `fixed_points` gives no single exact one.

        With symbols, and inside a claim, it is one round of derivation, which is that concept
        whenever I is residuated.
        """
        if is_given(self, start, I):
            return nearest_concept(self, start, I)
        return super().concept(start, I)

    def fixed_points(
        self, start: FuzzySet, I: Operator = lukasiewicz, *, bounds: bool = False
    ) -> FixedPoints:
        """Cousot's lower and upper fixed point from a set of objects or of attributes.

        On intervals they are concepts of the lattice of intervals. With `bounds`, they are
        intervals that hold the fixed points whatever the true values in the cells are.
        """
        if stage := world.get():
            return stage.fixed_points(self, start, I)
        return fixed_points(self, start, I, bounds)

    def labelled(
        self,
        label: Any,
        *,
        labels: Mapping[str, Any] = STANDARD_LABELS,
        units: str | None = None,
        rounding: str = "half-down",
    ) -> Self:
        """The context with a label applied to every cell; see `query` for the arguments."""
        labelling = queries.Labelling(labels, units, rounding)
        return labelling.apply(self, labelling.for_columns(self, label))

    def query(
        self,
        wanted: Mapping[Any, Any],
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        side: str | None = None,
        group_by_label: bool = False,
        labels: Mapping[str, Any] = STANDARD_LABELS,
        units: str | None = None,
        rounding: str = "half-down",
        tnorm: Operator | None = None,
    ) -> queries.Answer:
        """How well each object fits labels put on attributes; or each attribute, on objects.

        For each name and label t, take the concept of R_t derived from the basic point at the
        name, and combine the results with the t-norm of I. `group_by_label` derives one crisp
        set for each label instead. `side` says whether the names are "objects" or "attributes",
        if both would do. A label is a Modifier, a name in `labels`, a core "a..b" or corners
        "a..b..c..d"; on a rescaled table, `units` says whether those are "raw" or "degrees".

        >>> Context([[1, 0.2], [0.6, 0.4]]).query({"y1": "high", "y2": "low"}).ranking
        [('x1', 1), ('x2', 1/2)]
        """
        labelling = queries.Labelling(labels, units, rounding)
        return queries.query(self, wanted, I, grades, side, group_by_label, labelling, tnorm)

    def concepts(
        self,
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        crisp: str | None = None,
        object_hedge: Any = None,
        attribute_hedge: Any = None,
        min_support: Any = 0,
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> ConceptLattice:
        """The lattice of all concepts; `ConceptLattice` explains the arguments."""
        from exactfca.fca.concepts import ConceptLattice

        return ConceptLattice(
            self,
            I,
            grades,
            crisp=crisp,
            object_hedge=object_hedge,
            attribute_hedge=attribute_hedge,
            min_support=min_support,
            jobs=jobs,
            scheduler=scheduler,
        )

    def basis(
        self,
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        crisp: str | None = None,
        object_hedge: Any = None,
        progress: Callable[[int], Any] = int,
    ) -> Basis:
        """The canonical basis of the rules that hold; `progress` is told how many are found."""
        from exactfca.fca.rules import Basis

        return Basis(self, I, grades, crisp=crisp, object_hedge=object_hedge, progress=progress)

    def rules(self, rules: Iterable[Any] | str) -> Rules:
        """Rules of one's own over these attributes, whose support and confidence are counted here.

        >>> Context([[1, 1], [1, 0], [0, 0]]).rules(["y1 -> y2"]).confidence()
        [1/2]
        """
        from exactfca.fca.rules import Rules

        tied = Rules(rules, self.attributes, self.lattice)
        tied.context = self
        return tied

    def equal_classes(self) -> tuple[list[list[Any]], list[list[Any]]]:
        """The objects grouped by equal rows, and the attributes by equal columns."""
        from exactfca.fca.reducing import equal_classes

        return equal_classes(self)

    def clarified(self) -> Self:
        """The context with only the first of equal rows, and the first of equal columns."""
        return self.select(*([names[0] for names in side] for side in self.equal_classes()))

    def reduced(self, I: Operator = lukasiewicz, grades: Any = None) -> Self:
        """The context without the rows and columns that the others make needless under I.

        Its concepts on the same grades are those of this context, cut to the names that remain.
        """
        from exactfca.fca.reducing import irreducible

        graded = self.on_grades(grades, I)
        return graded.select(*irreducible(graded, I))

    def factors(
        self,
        I: Operator = lukasiewicz,
        grades: Any = None,
        *,
        limit: int | None = None,
        coverage: Any = 1,
    ) -> Factors:
        """Few concepts that make up the table: at most `limit`, or enough for that `coverage`."""
        from exactfca.fca.factors import Factors

        return Factors(self, I, grades, limit, coverage)

    def validity(self, rule: Any, I: Operator = lukasiewicz, hedge: Any = None) -> Any:
        """The degree to which a rule (P, Q) holds: inf over x of I(hedge(down(P)(x)), down(Q)(x)).

        >>> Context([[1, 0.5], [0, 0]]).validity(({"y1": 1}, {"y2": 1}))
        1/2
        """
        from exactfca.fca.rules import validity

        return validity(self, rule, I, hedge)

    @staticmethod
    def read(
        path: str | os.PathLike[str],
        lattice: Lattice | None = None,
        *,
        rounding: str | None = None,
        rescale: Any = None,
        scale: str | Mapping[str, Any] | None = None,
        words: Mapping[str, Any] | None = None,
        empty: Any = None,
        skip: str | Collection[str] = (),
        layout: str | None = None,
        header: bool | None = None,
        names: bool | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> Context:
        """The context in a file, whose suffix names its format; CSV if it has none.

        Cells must lie in `lattice`, unless a `rounding` is named. `rescale` maps raw measurements
        onto [0,1]: by "columns", by the whole "table", or from a pair (low, high). `scale` and
        `words` are as in `scaled`. An absent value is the interval [0, 1], or the degree `empty`.
        `skip` names rows and columns to leave out.

        `layout` is "table", "pairs" or "transactions"; `header` and `names` say whether the first
        row and column are names. What is inferred in their stead is told in a ReadingNotice.
        """
        from exactfca.formats import Hints, Meanings, read_context

        return read_context(
            path,
            Hints(layout, header, names, sheet, encoding, skip),
            Meanings(lattice, rounding, rescale, scale, words, empty),
        )

    @staticmethod
    def rescaled(
        measurements: Any,
        by: Any = "columns",
        *,
        lattice: Lattice | None = None,
        rounding: str | None = None,
        empty: Any = None,
    ) -> Context:
        """A context from a frame, an array or rows of raw numbers, mapped linearly onto [0,1].

        `by` is "columns", "table", or the pair of measurements that become 0 and 1. An absent
        measurement is the interval [0, 1], or the degree `empty`.

        >>> Context.rescaled([[10, 3], [20, 5], [50, 4]]).rows
        ((0, 0), (1/4, 1), (1, 1/2))
        """
        return Context.scaled(
            measurements, rescale=by, lattice=lattice, rounding=rounding, empty=empty
        )

    @staticmethod
    def scaled(
        table: Any,
        scale: str | Mapping[Any, Any] | None = None,
        *,
        words: Mapping[str, Any] | None = None,
        rescale: Any = None,
        lattice: Lattice | None = None,
        rounding: str | None = None,
        empty: Any = None,
    ) -> Context:
        """A context from a frame or rows of categories, words and measurements.

        `scale` maps a column to "nominal", "ordinal", "interordinal", a list of its values from
        least to greatest, or labels by name; one scale alone is for every column. `words` gives
        words degrees. The other arguments are those of `read`.

        >>> Context.scaled([["red"], ["blue"]], "nominal").attributes
        ('y1=red', 'y1=blue')
        """
        from exactfca.formats import Meanings
        from exactfca.formats.frames import scaled

        return scaled(table, Meanings(lattice, rounding, rescale, scale, words, empty))

    def write(self, path: str | os.PathLike[str], *, decimals: int | None = None) -> None:
        """Write the context in the format that the suffix names; InputError if it cannot hold it.

        Degrees are exact, unless `decimals` gives a number of places to round them to.
        """
        from exactfca.formats import write_context

        write_context(self, path, decimals)

    def to_numpy(self, dtype: Any = object) -> Any:
        """The table as an array: of exact degrees, or of the nearest floats given `float`."""
        from exactfca.formats.frames import to_numpy

        return to_numpy(self, dtype)

    def to_frame(self, dtype: Any = object) -> Any:
        """The table as a pandas frame: of exact degrees, or of the nearest floats given `float`."""
        from exactfca.formats.frames import to_frame

        return to_frame(self, dtype)

    def to_latex(self, decimals: int | None = None) -> str:
        """The whole table as a LaTeX tabular; `decimals` rounds the degrees to that many places."""
        from exactfca.report.data import context_grid

        return context_grid(self).latex(decimals)

    def draw(self, path: str | os.PathLike[str] | None = None) -> Any:
        """Write a heat map as .svg, .png or .pdf; with no path, return the matplotlib figure."""
        from exactfca.report.data_plots import draw_context

        return draw_context(self, path)

    def __repr__(self) -> str:
        from exactfca.report.data import context_text

        return context_text(self)

    def _repr_html_(self) -> str:
        from exactfca.report.notebook_data import context_html

        return context_html(self)
