"""With real processes: killed commands, and a Dask cluster on loopback."""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread

import cv2
import pytest
from distributed import Client, LocalCluster, get_task_stream
from joblib import Parallel, delayed
from threadpoolctl import threadpool_info

from paraph import InputError
from paraph.batch.cases import read_cases
from paraph.batch.run import run_batch
from paraph.cli import cluster as cluster_module
from paraph.cli import main
from paraph.cli.workers import workers
from tests.batch.stand_ins import fatal

ROWS = [f"{i},scans/{i % 3 + 1}.png,known/{'ada' if i else 'bo'}" for i in range(11)] + [",last.png,known/ada"]


@contextmanager
def started(program, *arguments, **options):
    with subprocess.Popen([Path(sys.executable).with_name(program), *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(folder, count):
    """A scheduler's process, a client of it, and its workers' processes."""
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    file = folder / "scheduler.json"
    with ExitStack() as stack:
        options = [*loopback, "--scheduler-file", file]
        scheduler = stack.enter_context(started("dask", "scheduler", "--port", 0, *options, cwd=folder))
        options += ["--no-nanny", "--nthreads", 1, "--local-directory", folder]
        pool = [
            stack.enter_context(started("dask", "worker", *options, "--name", f"w{i}", cwd=folder))
            for i in range(count)
        ]
        client = stack.enter_context(Client(scheduler_file=file, set_as_default=False, timeout=300))
        client.wait_for_workers(count, timeout=300)
        yield scheduler, client, pool


@pytest.fixture(scope="module")
def local(drawn, tmp_path_factory):
    """The results.csv of one process."""
    folder = tmp_path_factory.mktemp("local")
    shutil.copy(drawn / "scans/1.png", drawn / "last.png")
    (drawn / "cases.csv").write_text("\n".join(["id,questioned,references", *ROWS]))
    assert main(["batch", str(drawn / "cases.csv"), "--out", str(folder), "--jobs", "1"]) == 0
    return (folder / "results.csv").read_bytes()


def test_a_killed_command_leaves_no_worker_and_resumes(local, batch, here):
    command = ["batch", "cases.csv", "--out", "out", "--jobs", 2]
    (here / "last.png").unlink()
    os.mkfifo(here / "last.png")  # so that the run cannot end before it is killed
    environment = os.environ | {"TQDM_MININTERVAL": "0"}
    with started("paraph", *command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        assert any(f" {done}/12" in line for line in process.stderr for done in range(1, 12))
        process.kill()
        process.communicate(timeout=120)  # ends only when no worker holds stderr
    assert not (here / "out/results.csv").exists()
    (here / "last.png").unlink()
    shutil.copy(here / "scans/1.png", here / "last.png")
    status, _, err = batch(ROWS)
    assert (status, " 0/12" in err) == (0, False)
    assert [(path.name, path.read_bytes()) for path in (here / "out").iterdir()] == [("results.csv", local)]


def test_local_workers_have_one_thread_each_and_a_killed_one_is_reported(monkeypatch):
    def threads():
        return {cv2.getNumThreads(), *(pool["num_threads"] for pool in threadpool_info())}

    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    with pytest.raises(InputError, match="worker was killed"), workers(Namespace(jobs=2, scheduler=None)):
        assert Parallel()([delayed(threads)()]) == [{1}]
        Parallel()([delayed(os._exit)(1)])


def test_a_row_that_kills_its_worker_gets_an_error_and_the_others_go_on(local, here):
    shutil.copy(here / "scans/1.png", here / "fatal.png")
    (here / "cases.csv").write_text("\n".join(["id,questioned,references", *ROWS[:-1], "x,fatal.png,known/ada"]))
    with workers(Namespace(jobs=2, scheduler=None)):
        counts = run_batch(read_cases(here / "cases.csv"), here / "out", {"steps": (fatal,)}, reports=False)
    *rows, last = csv.reader((here / "out/results.csv").read_text().splitlines())
    assert [row[:5] for row in rows] == [row[:5] for row in csv.reader(local.decode().splitlines())][:-1]
    assert counts["error"] == 1
    assert "fatal.png: its worker was killed" in last[3]


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(local, batch, here, tmp_path, capsys):
    def evaluate(*where):
        assert main(["evaluate", "corpus", "--references", "1", "--json", "--csv", "checks.csv", *where]) == 0
        return json.loads(capsys.readouterr().out), (here / "checks.csv").read_text()

    for signer in ("ada", "bo"):
        shutil.copytree(here / "known" / signer, here / "corpus" / signer / "genuine")
    with cluster(tmp_path, 2) as (scheduler, client, pool):
        address = client.scheduler.address
        [victim] = (key for key, worker in client.scheduler_info()["workers"].items() if worker["name"] == "w0")

        def kill():
            """In its second task."""
            seen = set()
            while len(seen) < 2 and pool[1].poll() is None:
                seen |= {key for key in client.processing()[victim] if "BatchedCalls" in key}
                time.sleep(0.01)
            pool[0].kill()

        (killer := Thread(target=kill, daemon=True)).start()
        assert batch(ROWS, "--scheduler", address)[0] == 0
        assert pool[0].poll() == -9
        killer.join()
        assert (here / "out/results.csv").read_bytes() == local

        alone = evaluate("--jobs", "1")
        assert alone[0]["checks"]["genuine"] == 4
        with get_task_stream(client) as stream:
            assert evaluate("--scheduler", address) == alone
        assert any("BatchedCalls" in task["key"] for task in stream.data)

        with pytest.raises(InputError, match="gave up"), workers(Namespace(scheduler=address)):
            assert Parallel()([delayed(os.getpid)()]) == [pool[1].pid]  # even a lone worker gets the work
            Parallel()(delayed(os.kill)(scheduler.pid, 9) for _ in range(1))


def test_a_cluster_without_workers_is_refused(batch, monkeypatch):
    monkeypatch.setattr(cluster_module, "WORKER_SECONDS", 0.2)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty:
        assert "no free worker" in batch(ROWS, "--scheduler", empty.scheduler_address)[2]


def test_a_scheduler_that_does_not_answer_is_refused(batch, here, monkeypatch):
    monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        status, _, err = batch(ROWS, "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")
        assert (status, (here / "out").exists()) == (2, False)
        assert "no Dask scheduler answers" in err
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "paraph[dask]" in batch(ROWS, "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}")[2]
