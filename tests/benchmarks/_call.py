"""Time one function of a benchmark module: JSON arguments in, a JSON result out."""

import gc
import importlib
import json
import sys
import time

if __name__ == "__main__":
    function = getattr(importlib.import_module(sys.argv[1]), sys.argv[2])
    arguments = json.load(sys.stdin)
    gc.collect()  # What the imports left behind is no part of the job.
    start = time.perf_counter()
    result = function(*arguments)
    print(f"seconds: {time.perf_counter() - start}", file=sys.stderr)
    print(json.dumps(result))
