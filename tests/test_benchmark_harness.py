import importlib.util
import sys
from pathlib import Path

spec = importlib.util.spec_from_file_location(
    "harness", Path(__file__).parent / "benchmarks" / "harness.py"
)
harness = importlib.util.module_from_spec(spec)
spec.loader.exec_module(harness)


def python(name, code):
    return harness.Program(name, [sys.executable, "-S", "-c", code])


def says(answer, seconds):
    code = f"import sys; print({answer}); print('seconds: {seconds}', file=sys.stderr)"
    return python("program", code)


def test_the_ratio_is_against_the_fastest_peer():
    rows, ratio, well = harness.compare(harness.Job("j", says(7, 2), [says(7, 40), says(7, 3)]))
    assert (ratio, well) == (1.5, True)
    assert [row[-1] for row in rows] == ["answers agree", "answers agree; BELOW TARGET"]


def test_a_different_answer_gives_no_ratio():
    rows, ratio, well = harness.compare(harness.Job("j", says(7, 1), [says(8, 40)]))
    assert (ratio, well) == (None, False)
    assert rows[0][-1] == "ANSWERS DIFFER: '7' against '8'"


def test_a_missing_peer_is_named_and_a_crash_is_a_failure():
    missing = harness.Program("absent", ["no-such-peer-program"])
    rows, ratio, well = harness.compare(harness.Job("j", says(7, 1), [missing]))
    assert (rows[0][-1], ratio, well) == ("not installed", None, True)
    rows, _, well = harness.compare(harness.Job("j", python("ours", "1/0"), [missing]))
    assert not well and "ZeroDivisionError" in rows[0][-1]


def test_peak_memory_is_the_programs_own():
    small = harness.measure(python("small", "pass"), timeout=300)
    large = harness.measure(python("large", "b'x' * 2**27"), timeout=300)
    assert small.megabytes < 40 and large.megabytes > 128
