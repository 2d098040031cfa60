"""Run a command, then write its exit status, wall and CPU seconds and peak MB to stderr.

A child's peak memory starts at its parent's, so the parent has to be this small.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
wall = time.perf_counter() - start
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
cpu = usage.ru_utime + usage.ru_stime
print(f"\n{os.waitstatus_to_exitcode(status)} {wall} {cpu} {megabytes}", file=sys.stderr)
