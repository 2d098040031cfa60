"""What is built from the checkout works away from it, with or without the extras."""

import ast
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from importlib.metadata import Distribution, packages_distributions
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
TABLE = ROOT / "examples" / "table1.csv"
OPTIONAL = ["dask", "distributed", "hypothesis", "matplotlib", "openpyxl", "pandas", "pytest"]


def unpacked_wheel(source, folder, kind):
    [wheel] = WheelBuilder(str(source)).build(directory=str(folder), versions=[kind])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A wheel that is built from the sdist, unpacked as an installer would."""
    folder = tmp_path_factory.mktemp("built")
    [sdist] = SdistBuilder(str(ROOT)).build(directory=str(folder))
    with tarfile.open(sdist) as archive:
        archive.extractall(folder / "source", filter="data")
    [source] = (folder / "source").iterdir()
    return unpacked_wheel(source, folder, "standard")


def python(site, code, *arguments):
    """Run with `site` ahead of any other install, and as if no extra were installed."""
    prelude = (
        f"import site, sys; site.addsitedir({str(site)!r}); sys.path += {sys.path!r}; "
        f"sys.modules.update(dict.fromkeys({OPTIONAL}))\n"
    )
    return subprocess.run(
        [sys.executable, "-S", "-P", "-c", prelude + code, *map(str, arguments)],
        cwd=site.parent,
        env=os.environ | {"PYTHONPATH": "", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )


def command(site, *arguments):
    [metadata] = site.glob("*.dist-info")
    [script] = Distribution.at(metadata).entry_points.select(group="console_scripts")
    return python(site, f"from {script.module} import {script.attr}; {script.attr}()", *arguments)


def home_of_the_paper(site):
    printed = python(site, "from exactfca.proofs import paper; print(paper.__file__)").stdout
    return Path(printed.strip()).parent.resolve()


def test_the_wheel_holds_one_typed_package_with_the_proofs_and_the_licence(site):
    metadata = f"exactfca-{PROJECT['version']}.dist-info"
    assert {each.name for each in site.iterdir()} == {"exactfca", metadata}
    for name in ("exactfca/py.typed", "exactfca/__init__.pyi", f"{metadata}/licenses/LICENSE"):
        assert (site / name).is_file()
    shipped = {each.name for each in (site / "exactfca" / "proofs").glob("*.py")}
    assert shipped == {each.name for each in (ROOT / "proofs").glob("*.py")}
    assert home_of_the_paper(site) == (site / "exactfca" / "proofs").resolve()


def test_the_wheel_checks_the_paper_without_extras(site):
    done = command(site, "check", "--timeout", 600)
    assert (done.returncode, done.stderr) == (0, "")
    assert "8 proved, 2 refuted" in done.stdout


def test_an_editable_install_uses_the_proofs_of_the_checkout_and_copies_none(tmp_path):
    site = unpacked_wheel(ROOT, tmp_path, "editable")
    assert not (site / "exactfca").exists()
    assert home_of_the_paper(site) == (ROOT / "proofs").resolve()


def test_the_command_and_the_citation_give_the_version(site):
    assert command(site, "--version").stdout.split()[-1] == PROJECT["version"]
    assert f"\nversion: {PROJECT['version']}\n" in (ROOT / "CITATION.cff").read_text("utf-8")


def named_extra(message):
    name = re.search(r'pip install "exactfca\[(\w+)\]"', message)[1]
    assert name in PROJECT["optional-dependencies"]
    return name


@pytest.mark.parametrize(
    ("extra", "arguments"),
    [
        ("spreadsheets", ["convert", TABLE, "table.xlsx"]),
        ("plot", ["convert", TABLE, "table.png"]),
        ("plot", ["explore", "[[1, 1], [0, 1]]", "--no-theorems", "--plot", "surface.png"]),
        ("cluster", ["concepts", TABLE, "--count", "--scheduler", "inproc://unused"]),
    ],
)
def test_a_command_names_the_extra_that_it_lacks(site, extra, arguments):
    done = command(site, *arguments)
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert named_extra(done.stderr) == extra


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("hypothesis", "import exactfca.strategies"),
        ("spreadsheets", "from exactfca import Context; Context([[1]]).to_frame()"),
    ],
)
def test_the_library_names_the_extra_that_it_lacks(site, extra, code):
    assert named_extra(python(site, code).stderr.splitlines()[-1]) == extra


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_dependencies_are_what_the_package_imports(site):
    imported = {name for path in site.rglob("*.py") for name in imported_packages(path)}
    outside = imported - {"exactfca", *OPTIONAL, *sys.stdlib_module_names}
    providers = packages_distributions()
    needed = {canonicalize_name(providers[name][0]) for name in outside}
    declared = {canonicalize_name(Requirement(each).name) for each in PROJECT["dependencies"]}
    assert needed == declared
