"""The web application that `paraph` serves: the page, in a process that many visitors can share."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from typing import cast

import cv2
import streamlit as st
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from threadpoolctl import threadpool_limits

from paraph.dashboard.launch import APP
from paraph.dashboard.server import uploads
from paraph.dashboard.server.privacy import keep_uploads_off_the_disk
from paraph.service import room

SWEEP = 5  # seconds between two returns of freed memory; judgement


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    keep_uploads_off_the_disk()
    for module in ("findings", "inputs", "catching_up"):
        import_module(f"paraph.dashboard.check.{module}")
    cv2.setNumThreads(1)  # the queue gives each core a job of its own
    threadpool_limits(1)
    gc.freeze()  # or the collection after each click would go through all the libraries, while every visitor waits
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


async def _sweep() -> None:
    """glibc keeps what each thread has freed, so the process would stay as large as it ever was."""
    while True:
        await asyncio.sleep(SWEEP)
        uploads.turned_away -= {each for each in uploads.turned_away.copy() if not _connected(each)}
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            await asyncio.to_thread(ctypes.CDLL(None).malloc_trim, 0)


def door(app: ASGIApp) -> ASGIApp:
    """Refuses uploads past `uploads.ARRIVING`. Streamlit takes in a drop of any size before the page sees it."""
    under_way: dict[int, int] = {}  # bytes by request: those received, so that a slow sender reserves nothing

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def counted() -> Message:
            message = await receive()
            under_way[id(scope)] = under_way.get(id(scope), 0) + len(message.get("body", b""))
            if sum(under_way.values()) + _uploaded() > uploads.ARRIVING:
                uploads.turned_away.add(scope["path"].split("/")[-2])
                raise HTTPException(503, room.FULL)
            return message

        try:
            await app(scope, counted if scope.get("method") == "PUT" else receive, send)
        finally:
            under_way.pop(id(scope), None)

    return guarded


def _connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def _uploaded() -> int:
    """The bytes that have arrived, and that no page has taken yet."""
    held = cast(MemoryUploadedFileManager, runtime.get_instance().uploaded_file_mgr)
    return sum(each.byte_length for family in held.get_stats().values() for each in family)


app = st.App(APP, lifespan=lifespan, middleware=[Middleware(door)])
