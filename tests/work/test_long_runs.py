"""The command in its own process: killed and resumed, and on a Dask cluster on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
LONG_CENSUS = ["census", "residuated-lattices", "--grades", 8, "--count"]
LONG_SEARCH = ["check", "proposition_2", "--method", "search", "--size", "4x4", "--grades", 8]

CLAIMS = """
from exactfca import Context, Degree, Implication, ObjectSet, TNorm, assume, claim, residuated
from beside import closure

@claim
def extensive(R: Context, A: ObjectSet, I: Implication):
    assume(residuated(I))
    return A <= closure(R, A, I)

@claim(expect="refuted")
def intensive(R: Context, A: ObjectSet, I: Implication):
    assume(residuated(I))
    return closure(R, A, I) <= A

@claim(expect="refuted")
def squares_are_stable(T: TNorm, x: Degree):
    return T(x, T(x, x)) == T(x, x)
"""


class Processes:
    """Starts Python modules, and ends those that it started."""

    def __init__(self):
        self.started = []

    def start(self, *arguments, cwd, output=subprocess.PIPE):
        self.started.append(
            subprocess.Popen(
                [sys.executable, "-m", *map(str, arguments)],
                cwd=cwd,
                env=os.environ | {"PYTHONPATH": str(CHECKOUT)},
                stdout=output,
                stderr=output,
                text=True,
            )
        )
        return self.started[-1]

    def run(self, *arguments, cwd):
        process = self.start("exactfca", *arguments, cwd=cwd)
        return *process.communicate(timeout=120), process.returncode

    def end(self):
        for process in self.started:
            process.kill()
            process.communicate()


@pytest.fixture(scope="module")
def processes():
    started = Processes()
    yield started
    started.end()


def wait_until(condition):
    end = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.02)


def units_in(checkpoint):
    return checkpoint.read_bytes().count(b"\n") - 1 if checkpoint.exists() else 0


def test_a_census_killed_outright_resumes(processes, tmp_path):
    checkpoint = tmp_path / "census.checkpoint"
    command = [*LONG_CENSUS, "--checkpoint", checkpoint]
    first = processes.start("exactfca", *command, cwd=tmp_path)
    wait_until(lambda: units_in(checkpoint) >= 20)
    first.kill()
    assert first.communicate()[0] == ""
    finished = checkpoint.read_bytes().splitlines()[1:20]
    assert processes.run(*command, "--jobs", 2, cwd=tmp_path) == ("4712\n", "", 0)
    units = checkpoint.read_bytes().splitlines()[1:]
    assert units[:19] == finished
    assert len({json.loads(unit)[0] for unit in units}) == len(units)


def test_a_search_killed_outright_resumes(processes, tmp_path):
    checkpoint = tmp_path / "search.checkpoint"
    command = [*LONG_SEARCH, "--checkpoint", checkpoint]
    first = processes.start("exactfca", *command, cwd=tmp_path)
    wait_until(lambda: units_in(checkpoint) >= 2)
    first.kill()
    assert first.communicate()[0] == ""
    kept = checkpoint.read_bytes()
    for other in (["--size", "2x2"], ["--drop", "crisp"]):
        _, errors, status = processes.run(*command, *other, cwd=tmp_path)
        assert ("belongs to another job" in errors, status) == (True, 2)
    assert checkpoint.read_bytes() == kept
    resumed = processes.run(*command, "--jobs", 2, cwd=tmp_path)
    assert "holds-in-scope" in resumed[0]
    assert resumed == processes.run(*LONG_SEARCH, cwd=tmp_path)
    units = checkpoint.read_bytes().splitlines()[1:]
    assert sorted(json.loads(unit)[0] for unit in units) == [*"0123456"]


def test_shipped_claims_are_reported_alike_by_two_jobs(processes, tmp_path):
    command = ["check", "up_of_intersection", "proposition_2_without_top", "--verbose"]
    here = processes.run(*command, cwd=tmp_path)
    assert "from exactfca.proofs.galois import up_of_intersection" in here[0]
    assert processes.run(*command, "--jobs", 2, cwd=tmp_path) == here


def test_an_unreachable_scheduler_is_named(processes, tmp_path):
    pytest.importorskip("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        output, errors, status = processes.run(*LONG_CENSUS, "--scheduler", address, cwd=tmp_path)
    assert (output, status) == ("", 2)
    assert errors.startswith(f"error: no Dask scheduler answered at {address}")


class Cluster:
    """A scheduler and its workers, in a folder where the client's files are not."""

    def __init__(self, processes, folder):
        self.processes, self.folder, self.workers = processes, folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self._dask(
            "scheduler", "--port", 0, "--no-jupyter", "--scheduler-file", contact
        )
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def _dask(self, *arguments):
        private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return self.processes.start(
            "dask", *arguments, *private, cwd=self.folder, output=subprocess.DEVNULL
        )

    def staff(self, number):
        from distributed import Client

        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < number:
            self.workers.append(self._dask("worker", self.address, "--nthreads", 1, "--no-nanny"))
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(number, timeout=90)


@pytest.fixture(scope="module")
def running_cluster(processes, tmp_path_factory):
    pytest.importorskip("distributed")
    return Cluster(processes, tmp_path_factory.mktemp("cluster"))


@pytest.fixture
def cluster(running_cluster):
    running_cluster.staff(2)
    return running_cluster


def test_a_cluster_runs_claims_that_only_the_client_has(processes, cluster, tmp_path):
    (tmp_path / "mine.py").write_text(CLAIMS)
    (tmp_path / "beside.py").write_text("def closure(R, A, I):\n    return R.down(R.up(A, I), I)\n")
    for command, expected in [
        (["check", "mine.py", "--verbose"], "proved"),
        (["check", "mine.py::extensive", "--method", "search", "--size", "2x2"], "holds-in-scope"),
        (["census", "tnorms", "--grades", 5, "--with", "mine.py::squares_are_stable"], "t-norm 1"),
    ]:
        here = processes.run(*command, cwd=tmp_path)
        assert expected in here[0]
        assert here[1:] == ("", 0)
        assert processes.run(*command, "--scheduler", cluster.address, cwd=tmp_path) == here


def start_a_long_census(processes, cluster, checkpoint):
    options = ["--scheduler", cluster.address, "--checkpoint", checkpoint]
    client = processes.start("exactfca", *LONG_CENSUS, *options, cwd=checkpoint.parent)
    wait_until(lambda: units_in(checkpoint) >= 20)
    return client


def test_a_killed_worker_changes_nothing(processes, cluster, tmp_path):
    checkpoint = tmp_path / "census.checkpoint"
    client = start_a_long_census(processes, cluster, checkpoint)
    cluster.workers[0].kill()
    cluster.workers[0].wait()
    at_the_kill = units_in(checkpoint)
    assert client.communicate(timeout=120) == ("4712\n", "")
    assert units_in(checkpoint) > at_the_kill


def test_a_lost_scheduler_gives_an_error_and_no_count(processes, cluster, tmp_path):
    client = start_a_long_census(processes, cluster, tmp_path / "census.checkpoint")
    cluster.scheduler.kill()
    output, errors = client.communicate(timeout=120)
    assert (output, client.returncode) == ("", 2)
    assert errors.startswith("error: the job stopped because a worker or the scheduler went away")
