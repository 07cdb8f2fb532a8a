"""Several visitors at once: their results, and the memory that they share."""

import asyncio
import gc
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

import pytest
from starlette.exceptions import HTTPException

from benchmarks.serving import files_of, results_of, served, shows, shows_result, words_of
from benchmarks.serving_visitor import visit
from paraph.dashboard import asgi
from paraph.dashboard.server import uploads
from paraph.reading.limits import MB
from paraph.samples import Sample
from paraph.service import room
from paraph.service.case import QUESTIONED, REFERENCES, Case


@pytest.fixture(scope="module")
def files():
    return [files_of(number, 2, 1) for number in range(3)]


@pytest.fixture(scope="module")
def results(files):
    return [results_of(*each)[0] for each in files]


@pytest.fixture
def empty_room(monkeypatch):
    monkeypatch.setattr(room, "_taken", WeakKeyDictionary())


def test_checks_in_threads_equal_those_one_after_another(files, results):
    together = threading.Barrier(len(files))

    def check(own):
        together.wait()
        return results_of(*own)[0].to_dict()

    with ThreadPoolExecutor(len(files)) as pool:
        assert list(pool.map(check, files)) == [each.to_dict() for each in results]
    assert len({each.score for each in results}) == len(files)


def test_a_real_server_gives_each_their_own_and_tells_of_uploads_turned_away(files, results, monkeypatch):
    monkeypatch.setenv("PARAPH_ROOM_MB", "100")
    together = threading.Barrier(len(files))

    def check(own):
        with visit(server.host) as visitor:
            together.wait()
            visitor.drop(references=own[0], questioned=own[1])
            return [shows_result(visitor, each) for each in results], visitor.download()

    with served() as server:
        with ThreadPoolExecutor(len(files)) as pool:
            seen, pdfs = zip(*pool.map(check, files), strict=True)
        assert seen == ([True, False, False], [False, True, False], [False, False, True])
        assert [words_of(pdf) for pdf in pdfs] == [words_of(each.to_pdf()) for each in results]

        with visit(server.host) as visitor:
            visitor.drop(references=[Sample(f"{number}.png", bytes(45 * MB)) for number in range(6)])
            assert shows(visitor, "Some of your files did not arrive", "5 files could not be added")
            visitor.drop(references=files[0][0], questioned=files[0][1])
            assert shows_result(visitor, results[0])
            assert not shows(visitor, "did not arrive")
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0


def test_one_visitors_files_wait_for_the_room_that_anothers_take(empty_room, monkeypatch):
    monkeypatch.setattr(room, "ROOM", 1000)
    first, second, file = Case(), Case(), Sample("a.png", bytes(600))
    first.add(REFERENCES, [file])
    second.add(QUESTIONED, [file])
    assert (len(first.references), second.questioned) == (1, ())
    assert room.FULL in second.declined[QUESTIONED]
    first.clear()
    second.add(QUESTIONED, [file])
    assert (len(second.questioned), second.declined[QUESTIONED]) == (1, "")


def test_what_a_file_unpacks_to_takes_room_too(empty_room, files, monkeypatch):
    first, second, file = Case(), Case(), files[0][0][1]
    first.add(REFERENCES, [file])
    first.references[0].read()
    monkeypatch.setattr(room, "ROOM", 1.5 * room.size_of(first.references[0].signatures))
    second.add(REFERENCES, [file])
    [held] = second.references
    held.read()
    assert (held.signatures, held.refusal.message) == ((), f"{file.name}: cannot be kept. {room.FULL}")
    first.clear()
    gc.collect()
    held.reset()
    held.read()
    assert (len(held.signatures), held.refusal) == (1, None)


def test_uploads_under_way_count_together_until_they_end(monkeypatch):
    monkeypatch.setattr(uploads, "ARRIVING", 100)
    monkeypatch.setattr(uploads, "turned_away", set())
    monkeypatch.setattr(asgi, "_uploaded", lambda: 0)

    async def receive():
        return {"body": bytes(60)}

    async def slow(scope, receive, send):
        await receive()
        await asyncio.sleep(0)

    async def upload(*sessions):
        sent = (door({"method": "PUT", "path": f"/upload/{each}/file"}, receive, None) for each in sessions)
        return [type(each) for each in await asyncio.gather(*sent, return_exceptions=True)]

    door = asgi.door(slow)
    with ThreadPoolExecutor(1) as apart:  # Playwright keeps a loop running in the main thread
        assert apart.submit(asyncio.run, upload("a", "b")).result() == [type(None), HTTPException]
        assert apart.submit(asyncio.run, upload("c")).result() == [type(None)]
    assert uploads.turned_away == {"b"}
