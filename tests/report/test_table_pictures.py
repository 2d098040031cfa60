"""Diagrams show the lattice, and names stay text in every picture and in a notebook."""

import re
import shutil
import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from sympy import Symbol

from exactfca import STANDARD_LABELS, Context, InputError, goedel, reichenbach
from exactfca.cli import main
from exactfca.report import diagram_layout

SVG = "{http://www.w3.org/2000/svg}"
NAMES = ["<b>&", r"50% $x_1 \N #", "Größe"]
AWKWARD = Context([[1, 0.5, 0], [0, 1, 1], [0.5, 0, 1]], NAMES, NAMES)
TABLE1 = Context.read(Path(__file__).parents[2] / "examples" / "table1.csv")


@pytest.mark.parametrize("spread", [diagram_layout.SPREAD, 0.1])
def test_a_line_runs_down_for_each_cover_and_nodes_keep_apart(monkeypatch, spread):
    monkeypatch.setattr(diagram_layout, "SPREAD", spread)
    lattice = TABLE1.concepts(goedel)
    drawing = diagram_layout.layout(lattice)
    places = [(node.x, node.y) for node in drawing.nodes]
    ends = [(places.index(line[-1]), places.index(line[0])) for line in drawing.lines]
    assert sorted(ends) == lattice.covers
    assert all(abs(complex(*a) - complex(*b)) > 20 for a, b in combinations(places, 2))
    assert all(0 < x < drawing.width and 0 < y < drawing.height for x, y in places)


def test_an_extent_can_be_read_from_the_labels_below_it():
    lattice = TABLE1.concepts(goedel)
    nodes, concepts = diagram_layout.labelled_nodes(lattice), list(lattice)
    for concept in concepts[::5]:
        extent = TABLE1.object_set()
        for node, other in zip(nodes, concepts, strict=True):
            for member in node.objects if other.extent <= concept.extent else ():
                name, _, degree = member.partition("=")
                extent |= TABLE1.object_set({name: degree or 1})
        assert extent == concept.extent


def test_names_stay_text_in_svg():
    picture = ElementTree.fromstring(AWKWARD.concepts().diagram("svg"))
    assert len(picture.findall(f"{SVG}circle")) == len(AWKWARD.concepts())
    assert set(NAMES) <= {text.text for text in picture.iter(f"{SVG}text")}


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_the_names():
    source = AWKWARD.concepts().diagram("dot").encode()
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=source))
    assert set(NAMES) <= {text.text for text in picture.iter(f"{SVG}text")}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_tikz_and_tables_compile(tmp_path):
    if subprocess.run(["kpsewhich", "tikz.sty"], capture_output=True).returncode:
        pytest.skip("TikZ is not installed")
    body = AWKWARD.concepts().diagram("tikz") + AWKWARD.to_latex()
    body += AWKWARD.object_set([1, 0.5, 0]).to_latex() + "\n\n"
    body += Context([[*map(Symbol, NAMES)]]).to_latex() + "\n\n"
    AWKWARD.write(table := tmp_path / "table.csv")
    for command in ["concepts"], ["basis"], ["derive", "--objects", "Größe"]:
        body += CliRunner().invoke(main, [*command, str(table), "--format", "latex"]).stdout
    head = r"\documentclass{article}\usepackage{tikz}\begin{document}"
    (tmp_path / "note.tex").write_text(f"{head}\n{body}\n\\end{{document}}", "utf-8")
    subprocess.run(["pdflatex", "-halt-on-error", "note.tex"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("subject", [AWKWARD, AWKWARD.concepts(), STANDARD_LABELS])
def test_png(tmp_path, subject):
    subject.draw(tmp_path / "picture.png")
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_a_lattice_too_large_to_draw(tmp_path):
    with pytest.raises(InputError, match=r"--min-support.*\.dot"):
        TABLE1.concepts().draw(tmp_path / "lattice.svg")
    assert not list(tmp_path.iterdir())
    assert len(re.findall(r"\[label=", TABLE1.concepts().diagram("dot"))) == 1943
    assert "1,943 concepts" in TABLE1.concepts()._repr_html_()


def test_notebook_displays():
    R, A = AWKWARD, AWKWARD.object_set([1, 0, 0])
    answer = R.query({NAMES[0]: "high"}, side="attributes")
    derived = R.concept(A, goedel), R.fixed_points(A, reichenbach)
    for value in R, A, *derived, answer, R.basis(), R.concepts():
        assert "&lt;b&gt;&amp;" in value._repr_html_() and "<b>" not in value._repr_html_()
    assert "medium-high" in STANDARD_LABELS._repr_html_()
    assert "the first 40×1 of 99×1" in Context([[1]] * 99)._repr_html_()
