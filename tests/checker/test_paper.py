"""The paper's results, through the command line."""

import json
import runpy
from itertools import product

import pytest
from click.testing import CliRunner

from exactfca.cli import main

RESULTS = ["proposition_1", "corollary_1", "corollary_2", "proposition_2"]


def checked(*arguments):
    result = CliRunner().invoke(main, ["check", "--format", "json", *arguments])
    return result.exit_code, {each["name"]: each for each in json.loads(result.stdout)["claims"]}


def test_the_results_are_proved_and_searched_and_the_remark_is_refuted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, claims = checked()
    assert status == 0 and len(claims) == 10
    for name, side in product(RESULTS, ("", "_dual")):
        each = claims[name + side]
        assert each["verdict"] == "proved" and each["proof"] and each["counterexample"] is None
        assert [each["search"][key] for key in ("objects", "attributes", "grades")] == [3, 3, 5]
    for name, size in {"remark_1_label": (2, 1), "remark_1_degrees": (1, 1)}.items():
        found = claims[name]["counterexample"]
        assert claims[name]["verdict"] == "refuted" and claims[name]["proof"] is None
        assert (found["objects"], found["attributes"]) == size
        assert list(found["values"]) == ["R", "A", "t", "I"]


def test_the_papers_own_scope_is_exhausted():
    scope = ["--method", "search", "--size", "5x4", "--grades", "11"]
    status, claims = checked("proposition_2", *scope)
    search = claims["proposition_2"]["search"]
    assert (status, claims["proposition_2"]["verdict"]) == (0, "holds-in-scope")
    assert (search["objects"], search["attributes"], search["grades"]) == (5, 4, 11)
    assert search["ranges"] == {"residuated implications": 590_489, "labels": 66}


def test_proposition_2_needs_a_crisp_set():
    status, claims = checked("proposition_2", "--drop", "crisp")
    assert (status, claims["proposition_2"]["verdict"]) == (1, "refuted")


def test_kleene_dienes_keeps_proposition_2_and_loses_proposition_1():
    changes = ["--drop", "residuated", "--implication", "kleene_dienes"]
    status, claims = checked("proposition_1", "proposition_2", *changes)
    assert (status, [each["verdict"] for each in claims.values()]) == (1, ["refuted", "proved"])


@pytest.mark.parametrize("name", ["remark_1_label", "remark_1_degrees"])
def test_the_replay_runs_and_refutes(name, tmp_path):
    script = tmp_path / "replay.py"
    script.write_text(checked(name)[1][name]["counterexample"]["replay"])
    assert runpy.run_path(str(script))["verdict"] == "refuted"
