"""Concepts and bases beside fcaR, and derivation beside reading the table.

Both sides time the call alone, with their libraries loaded and the table read, and end with all
concepts in memory: fcaR in sparse matrices, and exactfca in full arrays of grades or, in the jobs
marked "packed", in sparse bit sets. "From a cold start" times the whole processes.
"""

import atexit
import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from harness import HERE, Job, Program, exactfca

LOGICS = {"lukasiewicz": "Lukasiewicz", "goedel": "Godel"}
TASKS = {
    "packed": lambda R, *setting: R.concepts(*setting),
    "arrays": lambda R, *setting: R.concepts(*setting).arrays[0],
    "basis": lambda R, *setting: R.basis(*setting),
}
FCAR = """
suppressMessages(library(fcaR))
given <- commandArgs(trailingOnly = TRUE)
context <- FormalContext$new(as.matrix(read.csv(given[1], row.names = 1)))
context$use_logic(given[3])
context$grades_set <- seq(0, 1, length.out = as.integer(given[4]))
if (given[2] == "basis") {
  spent <- system.time(suppressMessages(context$find_implications(save_concepts = FALSE)))
  cat(context$implications$cardinality())
} else {
  spent <- system.time(context$find_concepts(method = given[5]))
  cat(context$concepts$size())
}
message(given[6], ": ", spent[["user.self"]] + spent[["sys.self"]])
"""
MUSHROOM = """
suppressMessages(library(arules))
data(Mushroom)
write.csv(as(Mushroom, "matrix") * 1, commandArgs(trailingOnly = TRUE)[1])
"""


@cache
def folder():
    path = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, path)
    return path


def r_script(text, *arguments):
    script = folder() / f"{abs(hash(text))}.R"
    script.write_text(text)
    return ["Rscript", str(script), *arguments]


@cache
def r_has(package):
    probe = f'quit(status = !nzchar(system.file(package = "{package}")))'
    return bool(shutil.which("Rscript")) and not subprocess.run(["Rscript", "-e", probe]).returncode


def saved(name, rows):
    lines = [["", *(f"y{j + 1}" for j in range(len(rows[0])))]]
    lines += [[f"x{i + 1}", *map(str, row)] for i, row in enumerate(rows)]
    (path := folder() / f"{name}.csv").write_text("".join(",".join(row) + "\n" for row in lines))
    return path


def graded(objects, attributes, grades):
    draw = random.Random(objects * attributes).randrange
    rows = [[draw(grades) / (grades - 1) for _ in range(attributes)] for _ in range(objects)]
    return saved(f"{objects}x{attributes}x{grades}", rows)


def nominal():
    """As large as the mushroom context: 8,124 objects of 23 kinds, with 23 nominal features."""
    chance = random.Random(8124)
    widths = [2, 6, 4, 10, 2, 9, 2, 2, 2, 12, 2, 5, 4, 4, 9, 9, 1, 4, 3, 5, 9, 6, 7]
    kinds = []
    for _ in range(23):
        varying = chance.sample(range(len(widths)), 8)
        kinds.append(
            [
                [int(width * chance.random() ** 2) for _ in range(3 if j in varying else 1)]
                for j, width in enumerate(widths)
            ]
        )
    picks = (map(chance.choice, chance.choice(kinds)) for _ in range(8124))
    rows = [[int(k == v) for v, w in zip(p, widths, strict=True) for k in range(w)] for p in picks]
    return saved("nominal", rows)


def beside_fcar(name, task, path, logic, grades, methods, target, timer="seconds"):
    """The harness takes a line `seconds:` for the time, and otherwise times the process."""
    peers = [
        Program(
            f"fcaR {method}",
            r_script(FCAR, path, task, LOGICS[logic], grades, method, timer),
            answer=int,
            installed=r_has("fcaR"),
        )
        for method in methods
    ]
    ours = [sys.executable, HERE / "tables.py", task, path, logic, grades, timer]
    product = Program("exactfca", ours, answer=int)
    return Job(name, product, peers, target, remark=lambda count, _: f"both find {count:,}")


def jobs():
    # numba compiles once for each installation, and its memory is no part of any job.
    for task in "packed", "basis":
        warm_up = [HERE / "tables.py", task, graded(1, 1, 2), "goedel", "2", "seconds"]
        subprocess.run([sys.executable, *warm_up], check=True, capture_output=True)

    # Under Łukasiewicz only NextClosure is right; fcaR's others return the Gödel concepts.
    for name, task, logic, shape, methods, target in [
        ("Łukasiewicz concepts", "arrays", "lukasiewicz", (40, 10), ["NextClosure"], 20),
        ("Łukasiewicz concepts", "arrays", "lukasiewicz", (60, 12), ["NextClosure"], 20),
        ("Gödel concepts", "arrays", "goedel", (50, 11), ["InClose", "FastCbO"], 5),
        ("Gödel concepts", "arrays", "goedel", (58, 12), ["InClose", "FastCbO"], 5),
        ("Gödel concepts, packed (memory target 4×)", "packed", "goedel", (58, 12), ["InClose"], 5),
        ("Łukasiewicz basis", "basis", "lukasiewicz", (30, 9), ["NextClosure"], 20),
        ("Gödel basis", "basis", "goedel", (35, 10), ["NextClosure"], 20),
    ]:
        title = "{}, {}×{} on 5 grades".format(name, *shape)
        yield beside_fcar(title, task, graded(*shape, 5), logic, 5, methods, target)

    title, path = "from a cold start: Gödel concepts, 50×11 on 5 grades", graded(50, 11, 5)
    yield beside_fcar(title, "arrays", path, "goedel", 5, ["InClose"], 2, timer="call")

    crisp = {"crisp concepts, 8124×119": nominal()}
    if r_has("arules"):
        path = crisp["crisp concepts, the UCI mushroom data of arules"] = folder() / "mushroom.csv"
        subprocess.run(r_script(MUSHROOM, path), check=True)
    for name, path in crisp.items():
        yield beside_fcar(f"{name}, packed", "packed", path, "goedel", 2, ["InClose"], 2)

    for shape in (40, 10), (55, 12), (90, 14):
        count = exactfca("concepts", graded(*shape, 5), "--count", answer=int)
        yield Job("--count in constant memory, {}×{} on 5 grades".format(*shape), count, [])

    # Twice the time of reading is a ratio of 0.5. Reading has no answer to compare.
    large = graded(10_000, 100, 101)
    script = "import sys; from exactfca import Context; Context.read(sys.argv[1])"
    reading = Program("reading the table", [sys.executable, "-c", script, large])
    for command, *arguments in [
        ("derive", "--attributes", "y1,y2=0.5,y3"),
        ("query", "y1=low", "y2=high", "y3=medium", "y4=high"),
    ]:
        yield Job(
            f"{command} on 10,000×100",
            exactfca(command, large, *arguments, answer=lambda text: text.count("\nx")),
            [reading],
            target=0.5,
            expected=10_000,
            agree=lambda ours, theirs: True,
            remark=lambda ours, theirs: "0.5× is twice the time of reading",
        )


def run(task, path, logic, grades, timer):
    from exactfca import Context
    from exactfca.algebra.implications import implication
    from exactfca.fca.kernels import runner

    R, I = Context.read(path), implication(logic)
    # What library(fcaR) does for the peer: load the machine code.
    runner.BEFORE_LOADING = runner.BEFORE_COMPILING = 0
    len(TASKS[task](Context([[1]])))
    start = time.process_time()
    print(len(TASKS[task](R, I, int(grades))))
    print(f"{timer}: {time.process_time() - start}", file=sys.stderr)


if __name__ == "__main__":
    run(*sys.argv[1:])
