"""Playing batches on a Dask cluster."""

import contextlib
import logging
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

from simcards.sim.native.sources import SOURCE_HASH
from simcards.sim.running.batch import BATCH, NEVER_STOP, Rows, play
from simcards.sim.running.lineup import Lineup
from simcards.sim.running.workers import Output, Task
from simcards.sim.support.errors import SimcardsError, log, missing_extra, option
from simcards.sim.user_code.pickling import pack, unpack

_CLIENT_LOG = logging.getLogger("distributed.client")
_CONNECT_SECONDS = 4
_PATIENCE_SECONDS = 120  # for a cluster that has no workers
_SAMPLE = 1000  # hands of `random`
_FEWEST_SAMPLE_HANDS = 5
_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def _require_same_python(of_worker: str, of_sender: str) -> None:
    """Functions travel as bytecode, which only the same minor version can read."""
    if of_worker != of_sender:
        raise SimcardsError(
            f"A Dask worker runs Python {of_worker}, and this machine Python {of_sender}. "
            f"Start every worker with Python {of_sender}."
        )


def _sample(lineup: Lineup, numbers: range) -> Rows | None:
    """Hands by which a worker proves that it plays a user's code as we do."""
    if not lineup.has_own_code or lineup.has_agent:
        return None
    return play(lineup, numbers[: max(_FEWEST_SAMPLE_HANDS, int(_SAMPLE / lineup.cost))])


def _prove(lineup: Lineup, sample: Rows) -> None:
    differing = play(lineup, sample.numbers).differing_from(sample)
    if len(differing):
        raise SimcardsError(
            f"A Dask worker plays hand {differing[0]} otherwise than this machine. Give it the same packages, and let "
            "your strategy read files and settings at the top of its module, not while it plays."
        )


def _run_remotely(pickled: bytes, numbers: range, sender: str) -> Any:
    engine, _, python = sender.partition(" ")  # one text, so that a worker of any release can refuse it
    if engine != SOURCE_HASH:
        raise SimcardsError("A Dask worker has another version of simcards. Install the same one on every machine.")
    _require_same_python(_PYTHON, python)  # for a worker that has joined since
    task, lineup, sample = unpack(pickled)
    if sample:
        _prove(lineup, sample)
    return task(lineup, numbers, NEVER_STOP)


class Cluster:
    largest_task = 40 * BATCH

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra(option("scheduler"), "dask") from None
        self._failures = (
            distributed.KilledWorker,
            distributed.CancelledError,
            distributed.client.ClosedClientError,
            OSError,
            RuntimeError,
        )
        self._address = address
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise SimcardsError(
                f"Cannot reach a Dask scheduler at {address} ({str(error).splitlines()[0]}). "
                "Check the address, and that `dask scheduler` runs there."
            ) from None
        _CLIENT_LOG.addFilter(self._is_critical)  # we tell of failures ourselves
        self._packed: tuple[object, object] = (None, None)  # the task and the lineup that `_pickled` holds
        self._pickled = b""
        try:
            self._check_pythons()
            threads = self._threads()
        except SimcardsError:
            self.close()
            raise
        self.count = max(1, threads)
        if not threads:
            log.info("The scheduler has no workers yet. Waiting for `dask worker %s`.", address)

    def _is_critical(self, record: logging.LogRecord) -> bool:
        return record.levelno >= logging.CRITICAL

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except SimcardsError:
            raise
        except ImportError as error:
            raise SimcardsError(f"A Dask worker lacks a package ({error}). Install it on every machine.") from None
        except self._failures as error:
            raise self._trouble(f"failed ({type(error).__name__})") from None

    def _trouble(self, what: str) -> SimcardsError:
        return SimcardsError(f"The cluster at {self._address} {what}. Mend it and repeat the command.")

    def _check_pythons(self) -> None:
        with self._explaining():
            workers = self._client.get_versions()["workers"]
        for versions in workers.values():
            major, minor, *_ = versions["host"]["python"].split(".")
            _require_same_python(f"{major}.{minor}", _PYTHON)

    def _threads(self) -> int:
        with self._explaining():
            return int(sum(self._client.nthreads().values()))

    def start(self, task: Task[Output], lineup: Lineup, numbers: range) -> Callable[[], Output]:
        # As bytes, so that the scheduler needs neither simcards' compiled code nor the user's.
        last_task, last_lineup = self._packed
        if task is not last_task or lineup is not last_lineup:
            self._pickled = pack((task, lineup, _sample(lineup, numbers)))
            self._packed = task, lineup
        with self._explaining():
            future = self._client.submit(_run_remotely, self._pickled, numbers, f"{SOURCE_HASH} {_PYTHON}", pure=False)
        return lambda: self._wait(future)

    def _wait(self, future: Any) -> Any:
        last_seen = time.monotonic()
        with self._explaining():
            while time.monotonic() - last_seen < _PATIENCE_SECONDS:
                try:
                    return future.result(timeout=2)
                except TimeoutError:
                    if threads := self._threads():
                        self.count = threads
                        last_seen = time.monotonic()
        raise self._trouble(f"has had no workers for {_PATIENCE_SECONDS} seconds")

    def close(self) -> None:
        try:
            self._client.close()
        finally:
            _CLIENT_LOG.removeFilter(self._is_critical)
