"""Where a command's joblib calls run: on this machine's cores, or on a Dask cluster."""

import os
import signal
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from importlib.util import find_spec

import cv2
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from ..errors import InputError
from .interrupts import deaf
from .options import count

WATCH_SECONDS = 0.5  # between a worker's looks at whether the command is still there; by judgement


def add_workers(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=count, metavar="N", help="cores to use (default: all)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster, such as tcp://host:8786")


@contextmanager
def workers(options: Namespace) -> Iterator[None]:
    """Inside, a `joblib.Parallel` that sets no `n_jobs` of its own runs where the options say.

    Give tasks absolute paths: a cluster's workers have another working directory.
    """
    with _local(options.jobs) if options.scheduler is None else _remote(options.scheduler):
        yield


@contextmanager
def _local(jobs: int | None) -> Iterator[None]:
    pool = parallel_config(
        "loky", n_jobs=jobs or -1, inner_max_num_threads=1, initializer=_start, initargs=[os.getpid()]
    )
    try:
        with pool, threadpool_limits(1):  # a single job runs in this process
            with deaf():
                started = Parallel(return_as="generator")([delayed(int)()])
            list(started)
            yield
    except BrokenExecutor as error:
        raise InputError("A worker was killed, perhaps for lack of memory. Run again with fewer --jobs.") from error


@contextmanager
def _remote(address: str) -> Iterator[None]:
    if not find_spec("distributed"):
        raise InputError("--scheduler needs Dask, which is not installed. Install the extra: paraph[dask].")
    from .cluster import cluster

    with cluster(address) as backend, parallel_config(backend, n_jobs=-1):
        yield


def _start(command: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that down
    cv2.setNumThreads(1)
    threading.Thread(target=_end_with, args=(command,), daemon=True).start()


def _end_with(command: int) -> None:
    """The workers of a killed command would otherwise stay, and keep their memory and its stderr."""
    while os.name != "posix" or os.getppid() == command:  # only POSIX gives an orphan a new parent
        time.sleep(WATCH_SECONDS)
    os._exit(1)
