"""`check --format lean`, `check --lean` and `verdict.to_lean()`."""

import json

import pytest
from click.testing import CliRunner

from exactfca import check, laws, yager
from exactfca.cli import BAD_INPUT, INTERNAL_ERROR, main
from exactfca.export import files, running
from exactfca.proofs import paper

CLAIMS = """
from exactfca import *

@claim(lattice="any")
def absorbs(a: Degree, b: Degree):
    return a & (a | b) == a

@claim(lattice="any", expect="refuted")
def is_top(a: Degree):
    return a == 1

@claim(lattice="unit")
def yager_is_neutral(a: Degree):
    return yager(1, a) == a
"""


@pytest.fixture
def run(tmp_path):
    (path := tmp_path / "claims.py").write_text(CLAIMS)
    return lambda *options: CliRunner().invoke(main, ["check", str(path), *map(str, options)])


def test_the_file_goes_to_stdout_and_omissions_to_stderr(run, tmp_path):
    done = run("--format", "lean", "--checkpoint", tmp_path / "kept")
    assert done.exit_code == 0
    assert "\ntheorem absorbs\n" in done.stdout and "\ntheorem is_top_is_false :" in done.stdout
    assert "theorem yager_is_neutral" not in done.stdout
    assert done.stderr.startswith(
        "yager_is_neutral is left out of the Lean file: y**x is a root or a power"
    )
    assert run("--format", "lean", "--checkpoint", tmp_path / "kept").stdout == done.stdout


def test_a_statement_reads_like_the_paper():
    text = check(paper.proposition_2).to_lean()
    assert (
        """
theorem proposition_2
    (L : Type) [Scale L] [EvenlySpaced L]
    (X : Type) [Nonempty X] [Finite X] (Y : Type) [Nonempty Y] [Finite Y]
    (R : X → Y → L) (A : X → L) (t : Label L) (I : L → L → L)
    (h_residuated : residuated I)
    (h_crisp : crisp A)
    (h_increasing : t.b = 1) :
    up (fun (x : X) (y : Y) => t (R x y)) A I ≐ (fun y : Y => t (up R A I y)) := by
"""
        in text
    )
    assert "(y : Y) : L :=\n  ⨅ x : X, I (A x) (R x y)\n" in text


def test_a_file_asks_only_for_what_it_uses():
    text = check(paper.proposition_1, lattice="any").to_lean()
    assert "(L : Type) [CompleteLattice L]\n    (X : Type) [Nonempty X] (Y : Type)" in text
    assert "Finite" not in text and "OrderedField" not in text and "sup_le" not in text


def test_to_lean_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match=r"NP \(I = yager\) is left out"):
        assert "theorem NP" not in check(laws.NP, I=yager).to_lean()


def test_lean_is_reported_in_json_and_in_text(lean, run):
    reports = [
        claim["lean"] for claim in json.loads(run("--lean", "--format", "json").stdout)["claims"]
    ]
    assert [report["status"] for report in reports] == ["accepted", "accepted", "left out"]
    assert [report["theorem"] for report in reports] == ["absorbs", "is_top_is_false", None]
    assert "Classical.choice" in reports[1]["axioms"] and "power" in reports[2]["reason"]
    done = run("--lean")
    assert done.exit_code == 0
    printed = " ".join(done.stdout.split())
    assert printed.count("; Lean accepts") == 2 and "; not in Lean" in printed
    assert f"Lean {reports[0]['version']} accepts is_top_is_false" in done.stdout


def test_a_rejection_is_no_verdict(lean, run, monkeypatch):
    monkeypatch.setattr(files, "theorem", lambda *arguments: " : False := trivial")
    done = run("--lean", "--format", "json")
    assert done.exit_code == INTERNAL_ERROR
    assert "INTERNAL ERROR" in done.stderr and "rejects absorbs: line" in done.stderr
    assert [claim["name"] for claim in json.loads(done.stdout)["claims"]] == ["is_top"]


def test_without_lean_it_says_how_to_install_it(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("--lean")
    assert done.exit_code == BAD_INPUT
    assert "conda-forge lean4" in done.stderr and not done.stdout


def test_a_lean_that_says_nothing_accepts_nothing(run, monkeypatch, tmp_path):
    (program := tmp_path / "lean").write_text("#!/bin/sh\necho 'Lean (version 4.33.0)'\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run("--lean")
    assert done.exit_code == INTERNAL_ERROR
    assert "before it got there" in done.stderr and "accepts" not in done.stdout


@pytest.mark.parametrize(
    ("severity", "said", "is_accepted"),
    [
        ("information", "'t_axioms' does not depend on any axioms", True),
        ("information", "'t_axioms' depends on axioms: [propext,\n Quot.sound]", True),
        ("information", "'t_axioms' depends on axioms: [sorryAx]", False),
        ("information", "'t_axioms' uses these axioms: sorryAx", False),
        ("error", "Unknown constant `t_axioms`", False),
    ],
)
def test_only_a_known_answer_about_axioms_accepts(monkeypatch, severity, said, is_accepted):
    message = {"severity": severity, "pos": {"line": 2}, "data": said}
    monkeypatch.setattr(running, "_messages", lambda *arguments: ([message], "no answer"))
    findings = running.run(files.LeanFile("theorem t_axioms : True := trivial", ["t_axioms"]))
    assert (findings["t_axioms"].objection is None) == is_accepted
