"""Fifteen claims under six implications on [0,1], against independently computed verdicts."""

import pytest

import exactfca
from exactfca import (
    AttributeSet,
    Context,
    Implication,
    Label,
    ObjectSet,
    assume,
    check,
    claim,
    subsethood,
)
from exactfca.proofs import modifiers, paper


def phi(R, A, I):
    return R.down(R.up(A, I), I)


@claim
def of_empty_set(R: Context, t: Label, I: Implication):
    assume(increasing=t.b == 1)
    A = R.object_set({})
    return t(R).up(A, I) == t(R.up(A, I))


@claim
def extensive(R: Context, A: ObjectSet, I: Implication):
    return A <= phi(R, A, I)


@claim
def antitone(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    assume(A <= C)
    return R.up(C, I) <= R.up(A, I)


@claim
def monotone(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    assume(A <= C)
    return phi(R, A, I) <= phi(R, C, I)


@claim
def thrice(R: Context, A: ObjectSet, I: Implication):
    return R.up(phi(R, A, I), I) == R.up(A, I)


@claim
def union(R: Context, A: ObjectSet, C: ObjectSet, I: Implication):
    return R.up(A | C, I) == R.up(A, I) & R.up(C, I)


@claim
def graded(R: Context, A: ObjectSet, B: AttributeSet, I: Implication):
    return subsethood(A, R.down(B, I), I) == subsethood(B, R.up(A, I), I)


ROWS = {
    "Proposition 1": paper.proposition_1.without("residuated"),
    "Corollary 1": paper.corollary_1.without("residuated"),
    "Corollary 2": paper.corollary_2.without("residuated"),
    "Proposition 2": paper.proposition_2.without("residuated"),
    "Proposition 2, A empty": of_empty_set,
    "Proposition 2, A empty, any label": of_empty_set.without("increasing"),
    "Proposition 2, A non-empty, any label": paper.remark_1_label.without("residuated"),
    "Proposition 2, any A": paper.remark_1_degrees.without("residuated"),
    "Corollary 1 for φ(A), label with b = 1": modifiers.corollary_1_for_extents.without(
        "residuated"
    ),
    "A ≤ φ(A)": extensive,
    "A ≤ C implies up(C) ≤ up(A)": antitone,
    "A ≤ C implies φ(A) ≤ φ(C)": monotone,
    "up(φ(A)) = up(A)": thrice,
    "up(A ∨ C) = up(A) ∧ up(C)": union,
    "S(A, down(B)) = S(B, up(A)), with S(P,Q) = inf I(P,Q)": graded,
}
COLUMNS = ("lukasiewicz", "goedel", "goguen", "fodor", "kleene_dienes", "reichenbach")


@pytest.fixture(scope="module")
def table(reference):
    lines = (reference / "claims.md").read_text().splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line[:1] == "|"]
    cells = {name: dict(zip(COLUMNS, rest, strict=True)) for name, *rest in rows[2:]}
    assert cells.keys() == ROWS.keys()
    return cells


@pytest.mark.parametrize("implication", COLUMNS)
@pytest.mark.parametrize("row", ROWS)
def test_cell(table, row, implication):
    verdict = check(ROWS[row], lattice="unit", I=getattr(exactfca, implication))
    found = verdict.counterexample
    got = f"{found.objects}×{found.attributes}" if found else "✓" if verdict else verdict.status
    assert got == table[row][implication]
