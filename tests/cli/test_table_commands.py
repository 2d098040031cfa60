"""derive, query, concepts, basis, convert and labels, as a user runs them."""

import json
import random
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactfca import Context, FiniteLattice
from exactfca.cli import main
from exactfca.report.grids import Grid

TABLE1 = Path(__file__).parents[2] / "examples" / "table1.csv"
QUERY = "y1=low y2=high y3=low y4=high"


def run(line, table=TABLE1):
    command, *rest = shlex.split(line)
    return CliRunner().invoke(main, [command, str(table), *rest], catch_exceptions=False)


def fields(line, table=TABLE1):
    return json.loads(run(f"{line} --format json", table).stdout)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "table.csv").write_text(text, "utf-8")
        return path

    return save


@pytest.mark.parametrize(
    ("options", "degree"), [("--grades 11", "1/10"), ("", "1/8"), ("--group-by-label", "1/8")]
)
def test_the_query_of_the_paper(options, degree):
    answer = fields(f"query {QUERY} {options}")
    assert answer["extent"] == {"x1": "0", "x2": "0", "x3": degree, "x4": "0", "x5": "0"}
    assert answer["ranking"][0] == "x3"


def test_a_query_from_objects_with_a_label_of_ones_own():
    lines = run("query x5=dim --define dim=0..0.5 --top 3").stdout.splitlines()
    assert [line.split() for line in lines] == [
        ["attribute", "degree", "x5=dim"],
        ["y2", "1", "1"],
        ["y4", "1", "1"],
        ["y1", "2/5", "2/5"],
    ]


def test_derive():
    concept = fields("derive --objects x2=0.5,x5 --label high --grades 11")
    assert concept["intent"] == {"y1": "1", "y2": "1/5", "y3": "1/2", "y4": "0"}
    concept = fields("derive --attributes y2,y4")
    assert [*concept["extent"].values()] == ["1", "0", "9/10", "1/10", "0"]


def test_both_fixed_points():
    same = fields("derive --objects x1,x3 --implication kleene_dienes")
    assert same["unique"] and same["lower"]["extent"] == same["upper"]["extent"] == same["extent"]
    different = fields("derive --objects x1,x3 --implication reichenbach")
    assert different["unique"] is False and different["upper"]["extent"]["x1"] == "10/19"


def test_an_enclosure_is_never_shown_as_a_value(saved):
    line, table = "derive --objects p --implication yager", saved(",a\np,0.1\n")
    found = fields(line, table)
    assert (found["exact"], found["extent"], found["unique"]) == (False, None, None)
    assert "enclosure" in run(line, table).stdout


def test_awkward_names(saved):
    table = saved(',"a,b",c=1\ncafe\u0301,1,0.5\nq,0,1\n')
    assert fields("derive --attributes '\"a,b\"=0.5,c=1'", table)["extent"]["q"] == "1/2"
    assert fields("derive --objects café", table)["intent"] == {"a,b": "1", "c=1": "1/2"}
    assert fields("query café=high", table)["ranking"] == ["a,b", "c=1"]
    assert fields("query c=1=high", table)["ranking"][0] == "q"


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("concepts", 1943),
        ("concepts --implication '1 if x <= y else y' --grades data", 46),
        ("concepts --limit 7", 7),
        ("concepts --min-support 100%", 1),
        ("basis", 41),
        ("basis --implication goedel", 14),
    ],
)
def test_counts_agree_with_lists(line, count):
    assert run(f"{line} --count").stdout == f"{count}\n"
    assert fields(line)["count"] == count
    assert len(set(run(line).stdout.splitlines())) == count
    assert run(f"{line} --format latex").stdout.count(r"\par") == count


def test_the_default_grades_are_named_on_stderr():
    assert "--grades 11" in run("basis --count").stderr
    assert run("basis --count --grades 11").stderr == ""


def test_covers_index_the_list(saved):
    listing = fields("concepts --covers", saved(",a\np,0.5\n"))
    ((lower, upper),) = listing["covers"]
    assert [listing["concepts"][k]["extent"]["p"] for k in (lower, upper)] == ["1/2", "1"]


def test_intervals(saved):
    table = saved(",a\np,[0;0.5]\n")
    assert fields("derive --objects p", table)["intent"] == {"a": "[0, 1/2]"}
    assert run("concepts --count", table).stdout == f"{len(Context.read(table).concepts())}\n"


@pytest.mark.parametrize(
    ("room", "lines"),
    [
        (None, ["      a    b    c", "名  1/2  1/3  1/4"]),
        (17, ["      a    b    c", "名  1/2  1/3  1/4"]),
        (16, ["      a    b", "名  1/2  1/3", "", "      c", "名  1/4"]),
        (3, ["      a", "名  1/2", "", "      b", "名  1/3", "", "      c", "名  1/4"]),
    ],
)
def test_a_wide_table_is_folded(room, lines):
    assert Grid(["", *"abc"], [["名", "1/2", "1/3", "1/4"]]).text(room).splitlines() == lines


def test_in_a_pipe_each_row_stays_one_line(saved):
    table = saved("".join(f",column {j}" for j in range(30)) + "\np" + ",0.5" * 30)
    assert run("convert", table).stdout.splitlines()[1].split() == ["p", *["1/2"] * 30]
    assert max(map(len, repr(Context.read(table)).splitlines())) <= 80


def test_a_tnorm_that_leaves_the_chain_is_named_as_the_cause():
    result = run("query y1=low y2=high --tnorm product --grades 11")
    assert result.exit_code == 2
    assert "the t-norm leaves the chain: 1/100" in result.stderr


def test_a_rounded_implication_is_lifted_to_intervals(saved):
    table = saved(",a,b\np,[0;0.5],1\nq,[0.25;0.75],0.5\n")
    rounded = "--implication goguen --round-implication floor"
    # From 3/4, Goguen gives 1/3 at 1/4 and 2/3 at 1/2.
    found = fields(f"derive --attributes a=[0.75;0.75],b=[0.75;0.75] {rounded}", table)
    assert found["extent"] == {"p": "[0, 1/2]", "q": "[1/4, 1/2]"}
    for line in ("concepts --implication goedel", "basis --implication goedel"):
        assert run(f"{line} --round-implication floor", table).stdout == run(line, table).stdout


@pytest.mark.parametrize(
    ("text", "concepts", "rules"),
    [("object\n", 1, 0), (",a,b\n", 1, 1), ("object\np\nq\n", 1, 0), (",a\np,0\n", 2, 0)],
)
def test_tables_with_next_to_nothing(saved, tmp_path, text, concepts, rules):
    table = saved(text)
    assert (fields("concepts", table)["count"], fields("basis", table)["count"]) == (
        concepts,
        rules,
    )
    assert fields("derive --objects '' --implication reichenbach", table)["exact"]
    for name in "a.svg", "a.tex", "a.dot", "a.png":
        assert run(f"concepts --plot {tmp_path / name}", table).exit_code == 0
    for name in "b.svg", "b.tex", "b.xlsx", "b.cxt":
        assert run(f"convert {tmp_path / name}", table).exit_code == 0


def test_an_implication_from_a_file_brings_its_grades(saved, tmp_path):
    (tmp_path / "I.csv").write_text("1,1,1\n0.5,1,1\n0,0.5,1\n")
    table, option = saved(",a\np,0\n"), f"--implication {tmp_path / 'I.csv'}"
    assert fields(f"concepts {option}", table)["count"] == 3
    assert fields(f"derive --objects p=0.5 {option}", table)["intent"] == {"a": "1/2"}


def test_a_lattice_that_is_no_chain(tmp_path):
    L = FiniteLattice.from_order([("0", "a"), ("0", "b"), ("a", "1"), ("b", "1")])
    Context([["a"]], lattice=L).write(table := tmp_path / "table.json")
    assert "--implication heyting" in run("concepts", table).stderr
    assert fields("derive --objects x1=b --implication heyting", table)["intent"] == {"y1": "a"}


def test_convert(tmp_path):
    run(f"convert {tmp_path / 'high.json'} --label high --grades 11 --transpose")
    assert [10 * d for d in Context.read(tmp_path / "high.json").rows[0]] == [10, 10, 1, 0, 10]


def test_the_start_of_a_long_heading_suggests_it(saved):
    table = saved(",Rent (euros a month)\nflat,0.5\n")
    assert "did you mean 'Rent (euros a month)'" in run("query rent=low", table).stderr


def test_labels():
    labels = ["labels", "--define", "cheap=0..0.25", "--define", "dear=0.5..1"]
    rows = CliRunner().invoke(main, [*labels, "--grades", "5"]).stdout.splitlines()
    assert rows[2].split() == ["1/4", "cheap", "1", "1/2"]
    found = CliRunner().invoke(main, [*labels, "--grades", "3", "--format", "json"]).stdout
    assert json.loads(found)["labels"]["cheap"] == {
        "core": ["0", "1/4"],
        "values": ["1", "2/3", "0"],
    }
    assert (
        run("convert --label cheap --define cheap=0..0.25").stdout
        == run("convert --label 0..1/4").stdout
    )
    assert "3/10 lies in no core" in CliRunner().invoke(main, labels).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("query y1=hgh", "did you mean 'high'"),
        ("query y11=low", "did you mean 'y1'"),
        ("query y1=low x1=low", "not some of each"),
        ("query y1", "NAME=LABEL"),
        ("query y1=low y1=high", "two labels"),
        ("query y1=low --tnorm prodct", "did you mean 'product'"),
        ("convert out.svgg", "did you mean '.svg'"),
        ("derive", "either --objects or --attributes"),
        ("derive --objects X2", "did you mean 'x2'"),
        ("derive --objects x1=2", "the degree of x1"),
        ("derive --objects x1 --implication lukasiewitz", "did you mean 'lukasiewicz'"),
        ("derive --objects x1 --implication goguen --grades 11", "--round-implication"),
        ("concepts --grades 3", "row 2 (x1), column 4 (y3)"),
        ("concepts --plot lattice.svg", "--min-support"),
        ("basis --implication kleene_dienes", "residuated"),
    ],
)
def test_bad_input(line, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.fixture
def endless(tmp_path):
    """A listing of more concepts than anyone can wait for, once its first line has come."""
    chance = random.Random(0)
    Context([chance.choices([0, 0.5, 1], k=60) for _ in range(200)]).write(tmp_path / "large.csv")
    with subprocess.Popen(
        [sys.executable, "-m", "exactfca", "concepts", tmp_path / "large.csv", "--grades", "3"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout.readline().startswith("{x1, x2")
            yield process
        finally:
            process.kill()


def test_a_closed_pipe_ends_the_run_quietly(endless):
    endless.stdout.close()
    assert (endless.wait(300), endless.stderr.read()) == (0, "")


def test_ctrl_c(endless):
    endless.send_signal(signal.SIGINT)
    assert (endless.communicate(timeout=300)[1], endless.returncode) == ("interrupted\n", 130)
