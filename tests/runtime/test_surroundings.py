"""Full disks, closed pipes, killed workers, and machines that are set up otherwise."""

import gc
import logging
import os
import signal
import socket
import stat
import subprocess
import sys
import threading
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from exactfca import InputError
from exactfca.cli import main
from exactfca.logic import nodes, terms
from exactfca.runtime import executors
from exactfca.runtime.collecting import rare_collections
from exactfca.runtime.files import write_whole

linux = pytest.mark.skipif(sys.platform != "linux", reason="uses the devices and signals of Linux")
CHECK = "check remark_1_degrees"
COUNT = "census tnorms --grades 4 --count"


def run(command, program=("-m", "exactfca"), **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    done = subprocess.run([sys.executable, *program, *command.split()], timeout=300, **options)
    return done.stdout, done.stderr, done.returncode


@linux
@pytest.mark.parametrize("command", [CHECK, COUNT, "--version"])
def test_a_full_disk_or_a_closed_pipe_is_no_verdict(command):
    with open("/dev/full", "w") as full:
        message = "error: cannot write the result: No space left on device\n"
        assert run(command, stdout=full) == (None, message, 2)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as closed:
        assert run(command, stdout=closed) == (None, "", 141)


@linux
@pytest.mark.parametrize("command", [COUNT, "census --no-such-option", "no-such-command"])
def test_nor_is_an_error_that_cannot_be_reported(command):
    with open("/dev/full", "w") as full:
        assert run(command, stdout=full, stderr=full)[2] == 2


DEADLY = """
import os, signal
from exactfca import Degree, Implication, claim

def die():
    if os.getppid() == int(os.environ["COMMAND"]):
        os.kill(os.getpid(), signal.SIGKILL)

os.environ["COMMAND"] = str(os.getpid())
os.register_at_fork(after_in_child=die)

@claim
def first(a: Degree, I: Implication):
    return I(a, 1) == 1

@claim
def second(a: Degree, I: Implication):
    return I(0, a) == 1
"""


@linux
@pytest.mark.parametrize(
    ("command", "resumes"),
    [("check {}", True), ("explore goedel --law {} --no-theorems", False)],
)
def test_a_killed_worker_gives_one_line_with_options_that_exist(tmp_path, command, resumes):
    (tmp_path / "deadly.py").write_text(DEADLY)
    output, errors, status = run(command.format(tmp_path / "deadly.py") + " --jobs 2")
    assert (output, status, errors.count("\n")) == ("", 2, 1)
    assert errors.startswith("error: the job stopped because a worker")
    assert ("--checkpoint" in errors) == resumes


@linux
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_pool_whose_worker_is_killed_always_closes_quietly():
    for _ in range(40):
        with executors.workers(2) as pool, pytest.raises(InputError, match="went away"):
            pool.submit(lambda: os.kill(os.getpid(), signal.SIGKILL)).result()


def test_input_that_exhausts_the_stack_is_refused(monkeypatch):
    def endless(*_, **__):
        endless()

    monkeypatch.setattr("exactfca.explore.census.Census.batches", endless)
    result = CliRunner().invoke(main, COUNT)
    assert (result.stderr, result.exit_code) == ("error: the input is nested too deeply\n", 2)


@linux
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_overwriting_keeps_permissions_and_links(tmp_path, mode):
    file, link = tmp_path / ("long" * 63), tmp_path / "link"
    file.touch()
    file.chmod(mode)
    link.symlink_to(file)
    write_whole(link, "new")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", mode)
    assert link.is_symlink() and len([*tmp_path.iterdir()]) == 2


@linux
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(pipe, "through")
        assert reader.read() == "through"
    assert pipe.is_fifo()


def test_windows_gets_at_most_61_processes(monkeypatch):
    def pool(size, *_, **__):
        raise LookupError(size)

    monkeypatch.setattr(futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(executors, "sys", type("Windows", (), {"platform": "win32"}))
    with pytest.raises(LookupError, match=r"^61$"), executors.workers(200):
        pass


def test_dasks_loggers_are_left_as_they_were(monkeypatch, caplog):
    pytest.importorskip("distributed")
    monkeypatch.setattr("exactfca.runtime.cluster.CONNECT_SECONDS", 0.1)
    caplog.set_level(logging.DEBUG, "distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match="no Dask"), executors.workers(scheduler=address):
            pass
    assert logging.getLogger("distributed").level == logging.DEBUG


def test_checks_that_overlap_on_two_threads_leave_the_collector_as_it_was():
    before, other = gc.get_threshold(), ExitStack()
    with rare_collections():
        thread = threading.Thread(target=other.enter_context, args=[rare_collections()])
        thread.start()
        thread.join()
    other.close()
    assert gc.get_threshold() == before


# Stored code goes to the folder that is named first; the second argument is run before the job.
LONG_JOBS = """
import sys
from exactfca import Context, census
from exactfca.counting import native, search
from exactfca.fca.kernels import runner
from exactfca.runtime import machine_code
machine_code.cache_from_source = lambda file: f"{sys.argv[1]}/{file.split('/')[-1]}"
runner.BEFORE_COMPILING = search.SECONDS_TO_LOAD = search.SECONDS_TO_COMPILE = 0
exec(sys.argv[2])
print(census("tnorms", 6).count(), len(Context([[1, 0], [0, 1]]).concepts()))
"""


@linux
@pytest.mark.parametrize(
    "fault",
    [
        "__import__('os').environ['NUMBA_DISABLE_JIT']='1'",
        "sys.modules['numba']=type(sys)('numba')",
        "sys.modules['llvmlite']=None",
    ],
)
def test_a_job_runs_without_machine_code(tmp_path, fault):
    output, errors, status = run(f"{tmp_path} {fault}", ("-c", LONG_JOBS))
    assert (output, status) == ("94 4\n", 0)
    assert [line[:15] for line in errors.splitlines()] == ["no machine code"] * 2


def test_machines_that_share_an_installation_keep_their_own_code(tmp_path, monkeypatch):
    from ctypes import CFUNCTYPE, c_int64

    from llvmlite import binding as llvm

    from exactfca.runtime import machine_code

    def build():
        built.append(llvm.get_host_cpu_name())
        return llvm.parse_assembly(f"define i64 @{machine_code.ENTRY}() {{ ret i64 7 }}")

    built, machines = [], [llvm.get_host_cpu_name(), ""]
    monkeypatch.setattr(machine_code, "cache_from_source", lambda file: tmp_path / "kernel.pyc")
    for name in machines * 2:
        monkeypatch.setattr(llvm, "get_host_cpu_name", lambda name=name: name)
        assert machine_code.load(run, "recipe", build, CFUNCTYPE(c_int64))() == 7
    assert built == machines


def test_two_threads_that_make_a_term_at_once_get_one_object(monkeypatch):
    both = threading.Barrier(2, timeout=60)
    monkeypatch.setattr(nodes, "_is_well_sorted", lambda term: both.wait() >= 0)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(terms.variable, ["made twice"] * 2, [terms.Sort.DEGREE] * 2)
    assert first is second
