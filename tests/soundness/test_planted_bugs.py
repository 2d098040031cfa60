"""The campaign can fail: it notices a bug in each engine."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from soundness.planting import BUGS

ROOTS = os.pathsep.join(map(str, Path(__file__).parents[1:3]))
# A mere crash would not show that two judges were compared.
DISAGREEMENT = "the oracle|the prover alone|both a proof|the search found|the census of"


@pytest.mark.parametrize("bug", BUGS)
def test_the_campaign_notices(bug):
    command = [sys.executable, "-m", "soundness.planting", bug]
    environment = os.environ | {"PYTHONPATH": ROOTS}
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert re.search(DISAGREEMENT, run.stdout)
