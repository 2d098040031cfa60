"""The program of a worker process: it calls the functions of one module as it is asked.

Each pickled request is the name of a function, its arguments and its seconds. Each reply is a
result and None, or None and an error.
"""

import os
import pickle
import signal
import sys
import threading
from importlib import import_module
from time import sleep
from typing import Any

PAUSE_SECONDS = 0.2
# Where the system has alarms, a worker whose parent is gone ends so long after its time.
ALARM_SECONDS = 5


def serve(name: str) -> None:
    # On Windows, Ctrl-C reaches a parent that waits for a reply only once the worker has ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL if sys.platform == "win32" else signal.SIG_IGN)
    sys.set_int_max_str_digits(0)
    alarm = getattr(signal, "alarm", int)
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    with open(0, "rb") as requests, open(os.dup(1), "wb") as replies:
        # What a function prints must not pass for a reply.
        os.dup2(2, 1)
        module = import_module(name)
        reply: tuple[Any, str | None] = None, None
        while True:
            replies.write(pickle.dumps(reply))
            replies.flush()
            if not requests.peek(1):
                os._exit(0)
            function, arguments, seconds = pickle.load(requests)
            alarm(int(min(seconds, 10**8)) + ALARM_SECONDS)
            try:
                reply = getattr(module, function)(*arguments), None
            except Exception as error:
                reply = None, repr(error)
            alarm(0)


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        sleep(PAUSE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    serve(sys.argv[1])
