"""`python -m benchmarks.batch`: the rate of `paraph batch` on one core and on two, and its memory at two sizes.

It times the whole command, start-up included, so it needs an idle machine. Linux only, for the cores and the memory.
"""

import csv
import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from PIL import Image

from paraph.samples.writers import random_writer

from .checks import print_table

WRITERS = 8
REFERENCES = 5
QUESTIONED = 4  # files for each writer; nothing is cached between rows, so a repeated file costs as much as a new one
ROWS = 25  # for each signer, so that signers grow with the cases, and each has rows for more than one task
SAMPLE_SECONDS = 0.5


def draw(folder: Path, writers: int) -> None:
    for number in range(writers):
        writer = random_writer(number)
        for i in range(REFERENCES + QUESTIONED):
            pixels = writer.imitation(i) if i >= REFERENCES and i % 2 else writer.genuine(i)
            Image.fromarray(pixels).save(folder / f"{number}-{i}.png")


def cases_in(folder: Path, count: int) -> Path:
    """Each signer has a folder of its own, and is enrolled on its own. Its rows are scattered."""
    signers = max(1, count // ROWS)
    for signer in range(signers):
        (references := folder / f"{count}/{signer}").mkdir(parents=True)
        for i in range(REFERENCES):
            (references / f"{i}.png").hardlink_to(folder / f"{signer % WRITERS}-{i}.png")
    with (folder / f"{count}.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["questioned", "references"])
        for turn, signer in (divmod(row, signers) for row in range(count)):
            writer.writerow([f"{signer % WRITERS}-{REFERENCES + turn % QUESTIONED}.png", f"{count}/{signer}"])
    return Path(file.name)


def measure(cases: Path, cores: int) -> tuple[float, float]:
    """Seconds, and the peak megabytes of all the processes together. Raises unless every case gets a verdict."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = [str(Path(sys.executable).with_name("paraph")), "batch", str(cases), "--jobs", str(cores)]
    with TemporaryDirectory() as out:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(
            [*command, "--out", out], stdout=sys.stderr, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
        )
        watched = psutil.Process(process.pid)
        while process.returncode is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in (watched, *watched.children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SAMPLE_SECONDS)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return time.perf_counter() - start, peak / 1e6


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[1000, 10000], metavar=("SMALL", "LARGE"))
    small, large = parser.parse_args().sizes
    with TemporaryDirectory() as name:
        draw(Path(name), min(WRITERS, max(1, large // ROWS)))
        files = {count: cases_in(Path(name), count) for count in {small, large}}
        runs = {run: measure(files[run[0]], run[1]) for run in dict.fromkeys([(small, 1), (small, 2), (large, 2)])}
    print_table(
        ["Cases", "Cores", "Seconds", "Cases a second", "Peak memory, MB"],
        [[*map(str, run), f"{s:.1f}", f"{run[0] / s:.1f}", f"{peak:.0f}"] for run, (s, peak) in runs.items()],
    )
    print(f"Two cores give {runs[small, 1][0] / runs[small, 2][0]:.2f} times the rate of one.")
    print(f"{large} cases take {runs[large, 2][1] / runs[small, 2][1]:.2f} times the memory of {small}.")


if __name__ == "__main__":
    main()
