"""The `exactfca` command. Each subcommand is the function `command` in the file of its name."""

import atexit
import errno
import gc
import os
import pkgutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

from exactfca.errors import InputError, InternalError, Undecided, unknown_name
from exactfca.runtime.collecting import rare_collections
from exactfca.runtime.remote import WorkLost
from exactfca.runtime.stopping import interruptible

BAD_INPUT, UNDECIDED, INTERNAL_ERROR, INTERRUPTED, CLOSED_PIPE = 2, 3, 70, 130, 141
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _modules() -> list[str]:
    """Those that may hold a command. A private one may be slow to import, and is left alone."""
    return [module.name for module in pkgutil.iter_modules(__path__) if module.name[0] != "_"]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if hasattr(self._module(name), "command")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _modules() or not hasattr(self._module(cmd_name), "command"):
            raise unknown_name("command", cmd_name, self.list_commands(ctx))
        return self._module(cmd_name).command

    @staticmethod
    def _module(name: str) -> Any:
        return import_module(f"{__name__}.{name}")

    def main(self, *args: Any, **options: Any) -> Any:
        # click prints its own refusals, which may fail too.
        with _unwritten_output():
            return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _unwritten_output():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # Reports are full of signs that a legacy code page, as in a Windows pipe, lacks.
            if isinstance(stream, TextIOWrapper) and stream.encoding.lower() != "utf-8":
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        with _unwritten_output():
            try:
                if sys.stdout is None:
                    raise InputError("cannot write the result: the standard output is closed")
                with interruptible(), rare_collections():
                    return super().invoke(ctx)
            except WorkLost as error:
                message, status = f"error: {error}{self._way_to_resume(ctx)}", BAD_INPUT
            except InputError as error:
                message, status = f"error: {error}", BAD_INPUT
            except RecursionError:
                message, status = "error: the input is nested too deeply", BAD_INPUT
            except Undecided as error:
                message, status = f"unknown: {error}", UNDECIDED
            except InternalError as error:
                message, status = f"INTERNAL ERROR, not a verdict: {error}", INTERNAL_ERROR
            except KeyboardInterrupt:
                message, status = "interrupted", INTERRUPTED
            click.echo(message, err=True)
        ctx.exit(status)

    def _way_to_resume(self, ctx: click.Context) -> str:
        options = self.get_command(ctx, str(ctx.invoked_subcommand)).params
        if any(option.name == "checkpoint" for option in options):
            return "; with --checkpoint FILE, a rerun takes up where it stopped"
        return ""


@contextmanager
def _unwritten_output() -> Iterator[None]:
    """Turn a failure to write into a message and an exit status of its own.

    Python and click would exit with 1, which means a verdict against expectation.
    """
    try:
        yield
    except OSError as error:
        is_closed = isinstance(error, BrokenPipeError)
        if not is_closed:
            subject = f"{error.filename}: " if error.filename else ""
            if error.errno in _FULL and not subject:
                subject = "cannot write the result: "
            with suppress(OSError):
                click.echo(f"error: {subject}{error.strerror or error}", err=True)
        for stream in filter(None, (sys.stdout, sys.stderr)):
            try:
                stream.flush()
            except OSError:
                # Python would try again as it exits, and fail with a status of its own.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(CLOSED_PIPE if is_closed else BAD_INPUT)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exactfca")
def main() -> None:
    """Exact L-fuzzy Formal Concept Analysis.

    \b
    Example:
      exactfca check proposition_2 --drop crisp
    """
    # numpy would start a thread for each core, for linear algebra that no command needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The last collections, over all of sympy, would free only what the system is about to.
    atexit.register(gc.freeze)
