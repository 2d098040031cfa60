from pathlib import Path

import pytest

from exactfca import Context


@pytest.fixture(scope="session")
def table1():
    return Context.read(Path(__file__).parents[2] / "examples" / "table1.csv")
