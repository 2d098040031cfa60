import json
import shutil
import subprocess
from functools import cache

import pytest
from click.testing import CliRunner

from exactfca import Implication, profile
from exactfca.cli import main
from exactfca.formats.operators import read_operator

FAMILY = ["min(1, 1 - x + 2*λ_1^2*y)", "--where", "0 <= λ_1 <= 1"]
TABLE = "[[1, 1, 1], [1/2, 1/2, 1], [0, 1/2, 1]]"
LAW = '''
from exactfca import Degree, Implication, claim

@claim
def my_law(I: Implication, x: Degree):
    """100% of {it} & <b>."""
    return I(x, 0) <= 1 - x
'''


def explore(*arguments, status=0, jobs=1):
    words = ["explore", *arguments, "--timeout", 300, "--jobs", jobs]
    result = CliRunner().invoke(main, [*map(str, words)])
    assert result.exit_code == status, (result.output, result.exception)
    return result.output


@cache
def with_library():
    return profile(TABLE, timeout=300)


def test_json_of_a_family_with_a_law_from_a_file(tmp_path):
    (tmp_path / "mine.py").write_text(LAW)
    options = ["--law", tmp_path / "mine.py", "--no-theorems", "--format", "json"]
    report = json.loads(explore(*FAMILY, *options, jobs=2))
    assert report["laws"]["NP"]["holds_iff"] == "Eq(λ_1, sqrt(2)/2)"
    assert report["laws"]["I4"]["witness"] == {"λ_1": "0"}
    assert report["laws"]["my_law"]["verdict"] == "proved"
    assert report["equals"] == {"lukasiewicz": "Eq(λ_1, sqrt(2)/2)"}


def test_what_a_claims_file_prints_stays_out_of_the_result(tmp_path):
    (tmp_path / "loud.py").write_text(LAW + "print('chatter')")
    law = f"{tmp_path / 'loud.py'}::my_law"
    for words in (
        ["explore", "[[1, 1], [0, 1]]", "--law", law, "--no-theorems", "--timeout", "300"],
        ["census", "implications", "--grades", "2", "--with", law],
    ):
        assert json.loads(CliRunner().invoke(main, [*words, "--format", "json"]).stdout)["version"]


def test_the_results_of_the_paper_alone():
    theorems = json.loads(explore(TABLE, "--theorem", "paper", "--format", "json"))["theorems"]
    assert [each["verdict"] for each in theorems.values()][::2] == ["refuted", "proved"] * 2


def test_a_table_with_the_whole_library():
    report = with_library().to_json()
    assert report["theorems"]["proposition_2"]["verdict"] == "proved"
    smallest = report["theorems"]["proposition_1"]["counterexample"]
    assert (smallest["objects"], smallest["attributes"]) == (1, 1)
    assert report["theorems"]["closure_is_extensive"]["verdict"] == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "1,1,1\n0.5,0.5,1\n0,0.5,1\n",
        "\ufeff1;1;1\r\n0,5;0,5;1\r\n0;0,5;1\r\n\r\n",
        "I,1,0.5,0\n0,1,1,1\n0.5,1,0.5,0.5\n1,1,0.5,0\n",
    ],
)
def test_a_table_in_a_file_reads_like_a_typed_one(tmp_path, text):
    (tmp_path / "I.csv").write_text(text, "utf-8")
    assert read_operator(tmp_path / "I.csv", Implication) == with_library().implication


def test_the_report_fits_the_terminal(tmp_path):
    (tmp_path / "I.txt").write_text("1 1\n0 1\n")
    assert "equals    lukasiewicz" in explore(tmp_path / "I.txt", "--no-theorems")
    assert max(map(len, repr(with_library()).splitlines())) <= 80


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles(tmp_path):
    (tmp_path / "mine.py").write_text(LAW)
    options = ["--law", tmp_path / "mine.py", "--no-theorems", "--format", "latex"]
    pages = [explore(*FAMILY, *options), explore(*["[[1, 1], [0, 1]]"] * 2, *options)]
    pages.append(with_library().to_latex())
    head = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "page.tex").write_text("\n\n".join([head, *pages, r"\end{document}"]), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1500:]
    assert r"Overfull \vbox" not in done.stdout


def test_the_plot_marks_the_witnesses(tmp_path):
    pytest.importorskip("matplotlib")
    explore(TABLE, "--no-theorems", "--plot", tmp_path / "I.svg", jobs=2)
    assert "(1/2, 1/2): IP" in (tmp_path / "I.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lukasiewitz"], "did you mean 'lukasiewicz'"),
        (["1 - x + y"], "it gives 2 at x = 0, y = 1"),
        (["min(1, y/x)"], "divides by zero at x = 0"),
        (["9^9^9"], "limit"),
        (["min(1, 1 - x + p*y)"], "needs a range"),
        (["goedel", "--where", "p > 0"], "no formula"),
        (["goguen", "--grades", 4], "--rounding"),
        (["goguen", "--plot", "picture.doc"], "svg, png, pdf"),
        (["goedel", "--theorem", "papr"], "did you mean"),
        (["missing.csv"], "missing.csv"),
        (["--residuum", "x*y/2"], "not a t-norm"),
    ],
)
def test_bad_input(arguments, message):
    assert message in explore(*arguments, status=2)
