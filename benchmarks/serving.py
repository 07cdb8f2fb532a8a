"""`python -m benchmarks.serving [crowd] [long] [heavy]`: visitors to a real `paraph` server, with its defaults.

Fails if a visitor gets anything but the library's result for their own files, or if the server logs anything.
"""

import io
import os
import re
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil
import pypdfium2
from PIL import Image

import paraph
from paraph.dashboard.asgi import SWEEP
from paraph.dashboard.elements import result_markup
from paraph.dashboard.server import privacy
from paraph.reading.limits import MB
from paraph.samples import Sample
from paraph.samples.sample import saved
from paraph.samples.writers import random_writer

from .checks import print_table
from .serving_visitor import Visitor, visit

VISITORS = 20
CHECKS, EACH, AT_ONCE = 500, 5, 4  # of the long run: in all, by one visitor, and visitors at a time
AWAY = privacy.GRACE + 30  # seconds until the server has noticed, and has handed the memory back


@dataclass
class Server:
    host: str
    process: psutil.Process

    def memory(self, field: str = "VmRSS") -> int:
        """Resident megabytes, now or with "VmHWM" at the peak. Linux only."""
        [size] = re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        return int(size) // 1024

    def seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])


@contextmanager
def served() -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = probe.getsockname()
    untuned = {name: value for name, value in os.environ.items() if not re.search("_NUM_THREADS|^MALLOC_", name)}
    command = [str(Path(sys.executable).with_name("paraph")), "--port", str(address[1])]
    process = subprocess.Popen(command, env=untuned, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    try:
        assert process.stdout and "is starting" in process.stdout.readline()
        while process.poll() is None and not _listens(address):
            time.sleep(0.2)
        yield Server(f"127.0.0.1:{address[1]}", psutil.Process(process.pid))
    finally:
        process.terminate()
        log = process.communicate()[0].replace("Stopping...", "").strip()
        print(log, end="", file=sys.stderr)
    assert not log, "The server logged something."


def files_of(number: int, references: int, questioned: int) -> tuple[list[Sample], list[Sample]]:
    """A writer's own. The first of each kind is a PDF, and every other questioned signature is an imitation."""
    writer = random_writer(number)

    def file(role: str, index: int, *, genuine: bool) -> Sample:
        picture, name = (writer.genuine if genuine else writer.imitation)(index), f"visitor-{number}-{role}-{index}"
        if index not in (0, references):
            return saved(f"{name}.jpg", picture)
        Image.fromarray(picture).save(pdf := io.BytesIO(), "PDF", resolution=300)
        return Sample(f"{name}.pdf", pdf.getvalue())

    doubted = range(references, references + questioned)
    return (
        [file("reference", index, genuine=True) for index in range(references)],
        [file("questioned", index, genuine=(index + number) % 2 == 0) for index in doubted],
    )


def results_of(references: Sequence[Sample], questioned: Sequence[Sample]) -> list[paraph.Result]:
    signer = paraph.enroll([each.open() for each in references])
    return [signer.verify(each.open()) for each in questioned]


def shows(visitor: Visitor, *pieces: str) -> bool:
    page = "".join("".join(visitor.page).split())
    return all("".join(piece.split()) in page for piece in pieces)


def shows_result(visitor: Visitor, result: paraph.Result) -> bool:
    """The verdict, the file's name, the notes, and each part of the evidence."""
    return shows(visitor, result_markup.verdict(result, result.candidates), result_markup.parts(result))


def words_of(pdf: bytes) -> str:
    """All but the time of printing."""
    with pypdfium2.PdfDocument(pdf) as document:
        return re.sub(r"[\d-]+\s[\d:]+\sUTC", "", "".join(page.get_textpage().get_text_range() for page in document))


def crowd(server: Server) -> None:
    """All drop five references and a questioned file in the same moment, download their report and close the tab."""
    files = [files_of(number, 5, 1) for number in range(VISITORS + 1)]
    results = [results_of(*each)[0] for each in files]

    def check(number: int, together: threading.Barrier) -> tuple[float, float, int, bool, bytes]:
        with visit(server.host) as visitor:
            together.wait()
            start = time.perf_counter()
            visitor.drop(references=files[number][0], questioned=files[number][1])
            shown, right = time.perf_counter(), shows_result(visitor, results[number])
            pdf = visitor.download()
            return shown - start, time.perf_counter() - shown, visitor.place, right, pdf

    memory = {"Started": server.memory()}
    check(VISITORS, threading.Barrier(1))  # which loads the models
    memory["After one visitor"] = server.memory()
    rows = []
    for count in (1, VISITORS):
        before = server.seconds()
        with ThreadPoolExecutor(count) as pool:
            outcomes = pool.map(check, range(count), [threading.Barrier(count)] * count)
            verdicts, reports, places, right, pdfs = zip(*outcomes, strict=True)
        own = sum(words_of(pdf) == words_of(result.to_pdf()) for pdf, result in zip(pdfs, results, strict=False))
        waits = [f"{median(each):.1f} / {max(each):.1f}" for each in (verdicts, reports)]
        rows.append([count, sum(right), own, *waits, max(places), f"{(server.seconds() - before) / count:.2f}"])
    timed = [f"Seconds to the {what}, median / longest" for what in ("verdict", "PDF")]
    print_table(["At once", "Right results", "Right PDFs", *timed, "Longest queue", "Processor seconds each"], rows)
    assert all(row[0] == row[1] == row[2] for row in rows)
    _leave(server, memory)


def long(server: Server) -> None:
    """One visitor after another checks five files against two references, deletes everything and closes the tab."""
    files = [files_of(number, 2, EACH) for number in range(AT_ONCE)]
    results = [results_of(*each) for each in files]

    def check(number: int) -> int:
        (references, questioned), expected = files[number % AT_ONCE], results[number % AT_ONCE]
        with visit(server.host) as visitor:
            visitor.drop(references=references, questioned=questioned)
            assert shows_result(visitor, expected[0])
            summaries = [result_markup.summary(each.questioned.name, each, refused=False) for each in expected]
            right = sum(shows(visitor, each) for each in summaries)
            if number % 10 == 0:
                visitor.download()
            visitor.press("clear")
            return right

    memory = {"Started": server.memory()}
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for done in range(100, CHECKS + 1, 100):
            assert sum(pool.map(check, range(100 // EACH))) == 100
            time.sleep(SWEEP + 1)
            memory[f"{done} checks"] = server.memory()
    print_table(["", *memory, "Peak"], [["MB", *memory.values(), server.memory("VmHWM")]])


def heavy(server: Server) -> None:
    """All bring nearly the 200 MB that one visitor may, in the same moment, and try again if they are turned away."""
    (_, *references), (_, questioned) = files_of(0, 4, 2)
    padding = bytes(49 * MB)  # decoders ignore what follows a JPEG
    *large, doubted = (Sample(each.name, each.data + padding) for each in (*references, questioned))
    [result] = results_of(large, [doubted])
    together, alone = threading.Barrier(VISITORS), threading.Lock()

    def check(_: int) -> str:
        with visit(server.host) as visitor:
            together.wait()
            visitor.drop(references=large, questioned=[doubted])
            together.wait()
            with alone:
                if not shows_result(visitor, result):
                    visitor.press("clear")
                    visitor.drop(references=large, questioned=[doubted])
            together.wait()
            return "right" if shows_result(visitor, result) else "told" if shows(visitor, "has no room") else "neither"

    memory = {"Started": server.memory()}
    with ThreadPoolExecutor(VISITORS) as pool:
        outcomes = list(pool.map(check, range(VISITORS)))
    print_table(["Right results", "Told that there is no room"], [[outcomes.count("right"), outcomes.count("told")]])
    assert "neither" not in outcomes
    _leave(server, memory)


def _leave(server: Server, memory: dict[str, int]) -> None:
    memory |= {"Peak": server.memory("VmHWM"), "As they leave": server.memory()}
    time.sleep(AWAY)
    print_table(["", *memory, f"{AWAY} s later"], [["MB", *memory.values(), server.memory()]])


def _listens(address: tuple[str, int]) -> bool:
    with socket.socket() as client:
        return client.connect_ex(address) == 0


PARTS: dict[str, Callable[[Server], None]] = {"crowd": crowd, "long": long, "heavy": heavy}


def main() -> None:
    for name in sys.argv[1:] or PARTS:
        with served() as server:
            PARTS[name](server)


if __name__ == "__main__":
    main()
