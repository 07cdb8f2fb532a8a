"""A Dask cluster as a joblib backend. Needs the extra `dask`."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError
from distributed.comm import CommClosedError
from joblib import ParallelBackendBase

from ..errors import InputError
from ..model import SHIPPED

ANSWER_SECONDS = 10  # for the scheduler to answer; by judgement
WORKER_SECONDS = 60  # for a first worker to join a cluster that was only just started; by judgement


class Cluster(ParallelBackendBase):
    """joblib 1.6's own Dask backend waits for ever on a task that Dask gives up, and ignores a lone worker."""

    supports_retrieve_callback = True

    def __init__(self, client: Client) -> None:
        super().__init__(nesting_level=0)
        self.client = client

    def effective_n_jobs(self, n_jobs: int | None) -> int:
        return max(2, sum(self.client.nthreads().values()))  # joblib would keep one job in this process

    def submit(self, func: Callable[[], Any], callback: Callable[[Future], None]) -> Future:
        future = self.client.submit(func, pure=False)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Future) -> Any:
        return future.result()


@contextmanager
def cluster(address: str) -> Iterator[Cluster]:
    """Raises InputError where the scheduler does not answer, has no workers, or is lost on the way."""
    try:
        client = Client(address, timeout=ANSWER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers ({error}). Start one, or check the address.") from error
    with client:
        try:
            _try_a_worker(client, address)
            yield Cluster(client)
        except (CancelledError, ClosedClientError, CommClosedError, KilledWorker) as error:
            raise InputError(f"{address}: gave up the work ({error}). Check the cluster, and run again.") from error


def _try_a_worker(client: Client, address: str) -> None:
    """With a task, which also makes an adaptive cluster grow."""
    try:
        theirs = client.submit(_installed, pure=False).result(timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise InputError(f"{address}: has no free worker. Start one with `dask worker {address}`.") from error
    except ModuleNotFoundError:
        theirs = None
    if theirs != (ours := _installed()):
        raise InputError(f"{address}: a worker lacks Paraph {ours}. Install that on every machine.")


def _installed() -> str:
    return f"{version('paraph')} with the model {SHIPPED.hash}"
