"""Concepts and bases against brute force over every set of attributes."""

import json
import random
import subprocess
import sys
from functools import reduce
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactfca import (
    Chain,
    Context,
    FiniteLattice,
    Implication,
    InputError,
    Modifier,
    fodor,
    goedel,
    goguen,
    heyting,
    interval_implication,
    kleene_dienes,
    lukasiewicz,
    product_implication,
    rescher,
    weber,
    zadeh,
)
from exactfca.algebra.implications import implication
from exactfca.fca.kernels import runner, scaling, walking

THIRDS = Chain(4)
RESIDUATED = [
    *(I.on(THIRDS) for I in (lukasiewicz, goedel, fodor)),
    goedel.on(Chain([0, "1/5", 1])),
    heyting(FiniteLattice.boolean(2)),
    interval_implication(lukasiewicz.on(Chain(3))),
    product_implication(lukasiewicz.on(Chain(3)), goedel.on(Chain(2))),
]
MONOTONE = [
    *RESIDUATED,
    *(I.on(THIRDS) for I in (kleene_dienes, rescher, weber)),
    interval_implication(kleene_dienes.on(Chain(3)), residuated=False),
]
ANY_TABLE = st.lists(
    st.lists(st.sampled_from(Chain(3).elements), min_size=3, max_size=3), min_size=3, max_size=3
).map(Implication)
ANY = st.sampled_from([*MONOTONE, zadeh.on(THIRDS)]) | ANY_TABLE


@st.composite
def problems(draw, implications, most=3):
    I, n, m = draw(implications), draw(st.integers(0, 4)), draw(st.integers(0, most))
    return random_context(I.lattice, n, m, draw(st.integers(0, 999))), I


def random_context(L, n, m, seed=0):
    chance = random.Random(seed)
    rows = [[chance.choice(L.elements) for _ in range(m)] for _ in range(n)]
    return Context(rows, attributes=[f"y{j + 1}" for j in range(m)], lattice=L)


class Oracle:
    """The definitions, on indices."""

    def __init__(self, R, I, hedges=(int, int)):
        self.L, self.I, self.hedges = R.lattice, I.indices(R.lattice), hedges
        self.rows = [[self.L.index(cell) for cell in row] for row in R.rows]
        self.columns = [[row[j] for row in self.rows] for j in range(R.shape[1])]
        self.meet = min if isinstance(self.L, Chain) else lambda a, b: self.L.meets[a][b]

    def derive(self, degrees, side):
        return tuple(
            reduce(
                self.meet,
                (self.I[self.hedges[side](d)][c] for d, c in zip(degrees, line, strict=True)),
                len(self.L) - 1,
            )
            for line in (self.rows if side else self.columns)
        )

    def sets(self):
        return product(range(len(self.L)), repeat=len(self.columns))

    def concepts(self):
        pairs = ((self.derive(B, 1), B) for B in self.sets())
        return sorted((A, B) for A, B in pairs if self.derive(A, 0) == B)

    def le(self, P, Q):
        return all(self.meet(p, q) == p for p, q in zip(P, Q, strict=True))

    def basis(self):
        rules = []
        for P in self.sets():
            closure = self.derive(self.derive(P, 1), 0)
            if closure != P and all(self.le(C, P) for Q, C in rules if self.le(Q, P)):
                rules.append((P, closure))
        return rules


def indices(pair):
    return tuple(tuple(map(each.lattice.index, each.degrees)) for each in pair)


def listed(pairs):
    return sorted(map(indices, pairs))


@pytest.fixture(params=["python", "native"])
def engine(request, monkeypatch):
    patience = 0 if request.param == "native" else 1e9
    monkeypatch.setattr(runner, "_loaded", set())
    monkeypatch.setattr(runner, "BEFORE_LOADING", patience)
    monkeypatch.setattr(runner, "BEFORE_COMPILING", patience)
    # Short turns, so that every kernel is interrupted and resumed.
    monkeypatch.setattr(runner, "PYTHON_STEPS", 50)
    monkeypatch.setattr(runner, "NATIVE_STEPS", 50)


@given(problems(ANY), st.integers(0, 2))
def test_concepts_are_the_fixed_points(engine, problem, support):
    R, I = problem
    top = len(R.lattice) - 1
    expected = [c for c in Oracle(R, I).concepts() if c[0].count(top) >= support]
    lattice = R.concepts(I, min_support=support)
    assert listed(lattice) == expected
    assert lattice.count() == len(lattice) == len(expected)
    assert lattice[:] == list(lattice)
    assert all(concept in lattice for concept in lattice[:3])


@settings(max_examples=50)
@given(problems(st.sampled_from(RESIDUATED)), st.booleans())
def test_the_basis_is_the_pseudo_intents(engine, problem, hedged):
    R, I = problem
    top = len(R.lattice) - 1
    oracle = Oracle(R, I, (lambda a: top * (a == top), int) if hedged else (int, int))
    basis = R.basis(I, object_hedge="globalization" if hedged else None)
    assert listed(basis) == oracle.basis()
    for B in list(oracle.sets())[::7]:
        closure = basis.closure([R.lattice.elements[k] for k in B])
        assert indices([closure]) == (oracle.derive(oracle.derive(B, 1), 0),)
    assert hedged or all(R.validity(rule, I) == 1 for rule in basis[:4])


@pytest.mark.parametrize(
    ("I", "grades", "n", "m"),
    [
        (lukasiewicz, 3, 150, 4),
        (goedel, 2, 70, 8),
        (kleene_dienes, 3, 70, 3),
        (lukasiewicz, 300, 3, 1),
        (kleene_dienes, 300, 2, 1),
    ],
)
def test_many_objects_and_many_grades(I, grades, n, m):
    R = random_context(Chain(grades), n, m)
    oracle = Oracle(R, I)
    assert listed(R.concepts(I)) == oracle.concepts()
    assert listed(c[::-1] for c in R.transposed().concepts(I)) == oracle.concepts()
    assert I is kleene_dienes or listed(R.basis(I)) == oracle.basis()


def test_a_table_too_large_to_scale_is_searched_directly(monkeypatch, table1):
    monkeypatch.setattr(scaling, "MAX_CELLS", 0)
    assert table1.concepts(goedel).count() == 46
    with pytest.raises(InputError, match="limit"):
        table1.basis(goedel)


@given(problems(st.sampled_from(MONOTONE[:3] + MONOTONE[-4:-1])), st.data())
def test_hedges(problem, data):
    R, I = problem
    usual = st.sampled_from([[0, 1, 2, 3], [0, 0, 0, 3], [0, 0, 2, 3], [0, 1, 1, 3], [0, 0, 1, 3]])
    tables = [data.draw(usual | st.permutations(range(4))) for _ in "AB"]
    first, second = (Modifier([THIRDS.elements[k] for k in table]) for table in tables)
    lattice = R.concepts(I, object_hedge=first, attribute_hedge=second)
    assert listed(lattice) == Oracle(R, I, [table.__getitem__ for table in tables]).concepts()


@given(problems(st.sampled_from(RESIDUATED)))
def test_one_sided_concepts(problem):
    R, I = problem
    L, expected = R.lattice, set()
    for members in product([0, 1], repeat=len(R.objects)):
        B = R.up(R.object_set(members), I)
        A = R.object_set(lambda x, B=B: int(all(L.le(B[y], R[x, y]) for y in R.attributes)))
        expected.add(indices((A, B)))
    assert listed(R.concepts(crisp="objects")) == sorted(expected)
    assert listed(c[::-1] for c in R.transposed().concepts(crisp="attributes")) == sorted(expected)


@settings(max_examples=60)
@given(problems(st.sampled_from(MONOTONE), most=2), st.randoms())
def test_order_meet_join_and_covers(problem, chance):
    R, I = problem
    lattice, le = R.concepts(I), Oracle(R, I).le
    extents = [indices(concept)[0] for concept in lattice]
    span = range(len(extents))
    less = {(i, j) for i in span for j in span if i != j and le(extents[i], extents[j])}
    between = {(i, j) for i, j in less if any((i, k) in less and (k, j) in less for k in span)}
    assert lattice.covers == sorted(less - between)
    i, j = chance.choice(span), chance.choice(span)
    a, b = lattice[i], lattice[j]
    assert lattice.le(a, b) == (i == j or (i, j) in less)
    below = [A for A in extents if le(A, extents[i]) and le(A, extents[j])]
    above = [A for A in extents if le(extents[i], A) and le(extents[j], A)]
    assert indices(lattice.meet(a, b))[0] == max(below)
    assert indices(lattice.join(a, b))[0] == min(above)
    assert indices(lattice.top)[0] == max(extents) and indices(lattice.bottom)[0] == min(extents)
    assert all(a in lattice.upper_neighbours(c) for c in lattice.lower_neighbours(a))


def test_the_reference_counts(reference):
    entries = json.loads((reference / "contexts" / "expected.json").read_text())
    assert entries
    for entry in entries:
        R, I = (
            Context.read(reference / "contexts" / entry["file"]),
            implication(entry["implication"]),
        )
        assert R.concepts(I, entry["grades"]).count() == entry["concepts"], entry
        assert "basis" not in entry or len(R.basis(I, entry["grades"])) == entry["basis"], entry


@pytest.mark.parametrize("I", [lukasiewicz, kleene_dienes])
def test_two_jobs_give_the_same_concepts_in_the_same_order(table1, monkeypatch, I):
    monkeypatch.setattr(runner, "BEFORE_LOADING", 0)
    monkeypatch.setattr(runner, "BEFORE_COMPILING", 0)
    monkeypatch.setattr(runner, "NATIVE_STEPS", 500)
    monkeypatch.setattr(walking, "CALLS_PER_UNIT", 3)
    assert list(table1.concepts(I, jobs=2)) == list(table1.concepts(I))


def test_a_small_job_loads_no_compiler():
    script = (
        "import sys; from exactfca import Context; R = Context([[1, 0.5], [0, 1]]); "
        "len(R.concepts()), R.basis(); print({'numba', 'llvmlite'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("job", ["concepts()", "concepts(kleene_dienes)", "basis()"])
def test_stored_machine_code_runs_without_numba(job):
    script = (
        "from exactfca import Context, kleene_dienes; from exactfca.fca.kernels import runner; "
        "runner.BEFORE_LOADING = runner.BEFORE_COMPILING = 0; import sys; "
        f"print(len(Context([[0.5]]).{job}), 'numba' in sys.modules)"
    )
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-c", script], text=True)
        if printed.endswith("False\n"):
            break
    assert printed == f"{2 if job == 'concepts()' else 1} False\n"


def test_support_as_a_share(table1):
    assert list(table1.concepts(min_support="30%")) == list(table1.concepts(min_support=2))
    assert len(table1.concepts(min_support="100%")) == 1 and not table1.concepts(min_support=6)


def test_validity(table1):
    assert 10 * table1.validity(({"y4": 1}, {"y2": 1})) == 10
    assert 10 * table1.validity(({"y2": 1}, {"y4": 1})) == 8
    assert 10 * table1.validity(({"y2": 1}, {"y4": 1}), hedge="globalization") == 9
    assert table1.validity(({"y2": 1}, {"y4": 1}), goedel) == 0


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda R: R.concepts(goguen), r"leaves .* at \(3/10, 1/10\)"),
        (lambda R: R.concepts(grades=3), r"row 1 \(x1\), column 3 \(y3\)"),
        (lambda R: R.concepts(grades=5001), "limit of 1025"),
        (lambda R: R.concepts("goedel"), "expected an implication"),
        (lambda R: R.concepts(min_support=1.5), "share"),
        (lambda R: R.concepts(object_hedge="globalisation"), "did you mean 'globalization'"),
        (lambda R: R.concepts(zadeh).top, "need not form a lattice"),
        (lambda R: R.concepts().meet(([1] * 5, [1] * 4)), "not a concept"),
        (lambda R: R.basis(kleene_dienes), "residuated"),
    ],
)
def test_refusals(table1, attempt, message):
    with pytest.raises(InputError, match=message):
        attempt(table1)


@pytest.mark.parametrize("limit", [-1, 1.5, "2"])
def test_a_limit_is_a_count(limit):
    lattice = Context([[1, 0], [0, 1]]).concepts()
    for ask in lattice.count, lambda most: list(lattice.blocks(most)):
        with pytest.raises(InputError, match="number of concepts"):
            ask(limit)


def test_a_table_with_no_cells_shows_its_shape():
    assert repr(Context([[], []])).endswith("(2×0)")
