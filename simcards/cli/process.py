"""The process around a command: its streams, its environment, and an end that Ctrl-C can always bring about."""

import contextlib
import gc
import os
import signal
import socket
import sys
import threading
import time
from typing import NoReturn

from simcards.sim.support import files_read
from simcards.sim.support.terminal import remark

INTERRUPTED = 130
STOPPED = "Stopped. Hands that were stored are kept, and the same command goes on from them."
_SECONDS_TO_STOP = 2
_OBJECTS_A_COLLECTION = 50_000  # at Python's 700, collecting slows the imports, which leave little garbage


def _prepare_streams() -> None:
    if sys.stderr is None:  # closed; the next file to be opened would get its number
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # for a terminal that has no ♠


def _end_after_ctrl_c(signals: socket.socket, sender: socket.socket) -> None:
    """Python cannot interrupt compiled code. Files are written whole, so ending at any moment loses nothing."""
    with signals, sender:
        while signal.SIGINT not in signals.recv(16):
            pass
        time.sleep(_SECONDS_TO_STOP)
        remark(STOPPED)
        os._exit(INTERRUPTED)


def prepare() -> None:
    # Our own threads use every core; idle BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    _prepare_streams()
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())
    threading.Thread(target=_end_after_ctrl_c, args=(signals, sender), daemon=True).start()


def end(code: int) -> NoReturn:
    try:
        sys.stderr.flush()
    except (OSError, ValueError):  # Python would try again, and change the exit code
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if code == INTERRUPTED:  # a thread may be in a move that never ends
        with contextlib.suppress(OSError, AttributeError):
            sys.stdout.flush()
        os._exit(code)
    if not files_read.files_run:  # a user's code may hold an open file, which only the last collection would close
        gc.freeze()  # that collection takes half a second
    sys.exit(code)
