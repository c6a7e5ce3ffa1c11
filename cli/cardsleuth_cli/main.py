"""The entry point: finds the command, and turns every failure into a message and an exit code."""

import gc
import sys
from collections.abc import Sequence

from cardsleuth_cli.terminal.pipes import drop_output, is_closed_pipe

INTERRUPTED = 130
PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        # Imported here, so that Ctrl-C during start-up is as quiet as it is later.
        from cardsleuth_cli.app import run

        code = run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except ImportError as error:
        # Compiled libraries turn a Ctrl-C during their import into this.
        if not _was_interrupted(error):
            raise
        code = INTERRUPTED
    except OSError as error:
        code = PIPE_CLOSED if is_closed_pipe(error) else 2
        drop_output()
        if code != PIPE_CLOSED:
            where = error.filename or "the output"
            print(f"Error: cannot write {where}: {error.strerror}.", file=sys.stderr)
    if code == INTERRUPTED:
        print("Stopped.", file=sys.stderr)
    return code


def _was_interrupted(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


def launch() -> int:
    """`main` in a process of its own, which is mostly start-up and so makes little garbage."""
    gc.set_threshold(100_000)
    code = main()
    gc.freeze()
    return code
