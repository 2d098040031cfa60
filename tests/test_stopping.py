import os
import signal
import subprocess
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from operator import call

import pytest
import sympy

from exactfca import Degree, InputError, check, claim, kleene_dienes
from exactfca.checker import checking
from exactfca.errors import InternalError, OutOfTime, Undecided
from exactfca.proofs.paper import proposition_1, proposition_2
from exactfca.refuter import Search
from exactfca.runtime import deadline, stopping, watchdog
from exactfca.runtime.digits import unlimited_digits
from exactfca.runtime.stopping import enforced
from exactfca.solvers import second_solver
from exactfca.solvers.smt import Solver, new_context, z3_worker

# Far beyond the seconds that either solver gets here.
HARD = "".join(f"(declare-fun {v} () Real)(assert (<= 0.0 {v} 1.0))" for v in "abcdef") + (
    "(assert (= (+ (* a a a b b c) (* d d e e e f) (* b c d)) 0.77))"
    "(assert (= (+ (* a a a a a c) (* e e e b f f) (* a d d d)) 0.31))"
    "(assert (= (+ (* a b b b b f) (* c c c d d e) (* f f f)) 0.53))"
    "(assert (= (+ (* a a e e e) (* c c c c b) (* d d d d f)) 0.41))"
    "(assert (< 0.000009 (* a b c d e f) 0.00001))"
)
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def stubborn(*_, **__):
    while True:
        try:
            time.sleep(0.01)
        except Exception:
            continue


@claim
def bounded(a: Degree):
    return a <= 1


def test_code_that_ignores_the_deadline_is_stopped():
    with pytest.raises(OutOfTime):
        enforced(stubborn, 0.01)
    assert deadline.remaining() == float("inf")
    assert enforced(lambda: 7, 60) == 7


@forks
@pytest.mark.parametrize("work", [lambda: time.sleep(3600), lambda: pow(7, 10**9)])
def test_a_sleep_and_arithmetic_on_huge_integers_are_stopped(work):
    with pytest.raises(OutOfTime):
        enforced(lambda: (enforced(int, 60), work()), 0.01)
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    assert signal.getsignal(signal.SIGALRM) is signal.SIG_DFL


def on_a_thread(function, *arguments, **options):
    with ThreadPoolExecutor() as pool:
        return pool.submit(function, *arguments, **options).result()


@pytest.mark.parametrize("work", [lambda: time.sleep(3600), lambda: pow(7, 10**9)])
def test_code_is_stopped_on_another_thread_too(work):
    with pytest.raises(OutOfTime):
        on_a_thread(enforced, work, 0.01)
    assert on_a_thread(enforced, os.getpid, 60) != os.getpid()


@forks
def test_the_worker_of_a_thread_is_killed_if_no_signal_reaches_it(monkeypatch):
    monkeypatch.setattr(stopping, "WORKER_GRACE_SECONDS", 0)
    with pytest.raises(OutOfTime):
        on_a_thread(enforced, lambda: os.kill(os.getpid(), signal.SIGSTOP), 0.01)
    with pytest.raises(Undecided, match="crashed"):
        on_a_thread(enforced, lambda: os._exit(1), 60)


def test_a_thread_gets_the_same_reports_and_errors_as_the_main_one():
    calls, lock = [], threading.Lock()

    @claim
    def with_a_lock(a: Degree):
        with lock:
            return a <= 1

    @claim
    def mistaken(a: Degree):
        calls.append(a)
        return a.no_such_thing

    for stated in proposition_1, proposition_2.without("crisp"):
        there, here = on_a_thread(check, stated), check(stated)
        assert there.claim.function is stated.function
        assert (there.to_latex(), there.to_lean()) == (here.to_latex(), here.to_lean())
    assert on_a_thread(check, with_a_lock) == "proved"
    with pytest.raises(InputError, match=r"test_stopping.py, line \d+: .*no_such_thing"):
        on_a_thread(check, mistaken)
    assert calls


def test_checks_that_overlap_on_threads_lift_the_limit_on_digits_until_the_last_ends():
    limit, first, second = sys.get_int_max_str_digits(), unlimited_digits(), unlimited_digits()
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        assert sys.get_int_max_str_digits() == 0
    assert sys.get_int_max_str_digits() == limit


def test_threads_may_begin_to_import_the_refuter_at_different_modules():
    """If the package imported a module, each thread could hold the lock that the other needs."""
    script = "import sys, exactfca.refuter; sys.exit('exactfca.refuter.models' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@forks
def test_a_program_keeps_its_own_alarm():
    rings = []
    previous = signal.signal(signal.SIGALRM, lambda *_: rings.append(1))
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(OutOfTime):
            enforced(lambda: time.sleep(3600), 0.01)
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert rings == [1]


def test_an_engine_that_ignores_the_deadline_gives_unknown(monkeypatch):
    monkeypatch.setattr(Search, "attempt", stubborn)
    verdict = check(bounded, timeout=0.1)
    assert verdict == "unknown"
    assert "ran out" in verdict.reason


def test_a_proof_says_so_if_there_was_no_time_to_test_a_hypothesis_about_formulas(monkeypatch):
    def out_of_time(law):
        raise OutOfTime

    stated = proposition_1.bind(I=kleene_dienes)
    assert check(stated) == "vacuous"
    monkeypatch.setattr(checking, "_fails_on_unit_interval", out_of_time)
    verdict = check(stated)
    assert verdict == "proved"
    assert "whether the given formulas meet the hypothesis residuated" in verdict.problem.notes[-1]
    assert "not settled" in repr(verdict)


@pytest.mark.parametrize("run", [call, on_a_thread])
def test_a_claim_that_never_returns_is_bad_input(run, monkeypatch):
    @claim
    def endless(a: Degree):
        stubborn()

    monkeypatch.setattr(checking, "LEAST_READING_SECONDS", 0.1)
    with pytest.raises(InputError, match=r"test_stopping.py, line \d+: endless has not returned"):
        run(check, endless, timeout=0.1)
    assert bounded(1) is True


@pytest.mark.parametrize("work", ["stubborn()", "import endless_module"])
def test_the_timeout_holds_during_an_import(work, tmp_path, monkeypatch):
    loop = "import time\ndef stubborn():\n    while True: time.sleep(0.01)\n"
    (tmp_path / "endless_module.py").write_text(loop + "stubborn()")
    (tmp_path / "checks_as_it_loads.py").write_text(
        f"{loop}from exactfca.runtime.stopping import enforced\n"
        f"def work():\n    {work}\nenforced(work, 0.01)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(OutOfTime):
        import checks_as_it_loads  # noqa: F401


@forks
@pytest.mark.parametrize(
    "solve",
    [
        lambda: Solver(HARD).satisfiable(3600),
        lambda: Solver(HARD, tactic="qfnra-nlsat").satisfiable(3600),
        lambda: second_solver.answer("(set-logic ALL)" + HARD, 3600, {"nl-cov": "true"}),
    ],
    ids=["z3", "nlsat", "cvc5"],
)
def test_ctrl_c_reaches_python_from_inside_a_solver(solve, interrupted):
    interrupted(solve)
    assert not Solver("(assert false)").satisfiable()
    assert second_solver.answer("(set-logic ALL)(assert false)", 60, {}) == "unsat"


def test_cvc5_is_stopped_where_it_ignores_its_own_limit():
    options = second_solver.CONFIGURATIONS[-1]
    assert second_solver.answer("(set-logic ALL)" + HARD, 0.3, options) == "unknown"


@forks
@pytest.mark.parametrize(
    ("blow", "fate"), [("SIGSTOP", "ran past its time"), ("SIGSEGV", "crashed")]
)
def test_z3_may_hang_or_crash_and_its_assertions_survive(blow, fate):
    solver = Solver(HARD, context=new_context())
    solver.require("(< a 0.5)")
    with solver.supposing("(> a 2.0)"):
        assert not solver.satisfiable()
    threading.Timer(0.2, z3_worker().process.send_signal, [getattr(signal, blow)]).start()
    with pytest.raises(Undecided, match=fate):
        solver.satisfiable(1 if blow == "SIGSTOP" else 60)
    with solver.supposing("(> a 0.5)"):
        assert not solver.satisfiable()


def test_a_new_worker_gets_the_assertions_in_force_and_no_others():
    solver = Solver("(declare-fun a () Real)(assert (= (* a a) 2.0))")
    with solver.reading("(declare-fun b () Real)(assert (< a b 0.0))"):
        assert solver.satisfiable()
    solver.require("(> a 0.0)")
    process = z3_worker().process
    process.kill()
    process.wait()
    with pytest.raises(Undecided, match="z3 was stopped"):
        solver.value("a")
    assert solver.satisfiable()
    assert solver.value("a") == sympy.sqrt(2)


@forks
def test_the_timeout_holds_while_z3_hangs():
    @claim
    def nonlinear(a: Degree, b: Degree):
        return 2 * a * b * b <= a * a + b**4

    hung = z3_worker().process
    hung.send_signal(signal.SIGSTOP)
    assert check(nonlinear, method="prove", timeout=2).status in ("proved", "unknown")
    assert hung.wait(60) == -signal.SIGKILL
    assert check(nonlinear) == "proved"


def test_the_watchdog_lets_go_of_a_call_that_has_ended():
    cancelled = threading.Event()
    with watchdog.watched(lambda: None, 3600):
        with watchdog.watched(cancelled.set, 0):
            assert cancelled.wait(60)
        held = weakref.ref(cancelled)
        del cancelled
        assert held() is None


@forks
def test_no_thread_of_ours_is_alive_at_a_fork():
    script = (
        "import os, threading; from exactfca.solvers.smt import Solver; Solver('').satisfiable()\n"
        "os.fork() or os._exit(0); assert threading.active_count() == 1"
    )
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)


def test_text_that_z3_refuses_is_a_fault_and_no_answer():
    with pytest.raises(InternalError, match="unknown constant"):
        Solver("(assert nowhere)").satisfiable()


def test_a_ctrl_c_that_lands_in_a_finalizer_comes_again(capsys):
    class Struck:
        def __del__(self):
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            enforced(lambda: (type(Struck()), stubborn()), 60)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not capsys.readouterr().err
