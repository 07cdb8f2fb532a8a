"""Ctrl+C ends any command soon, and without a traceback."""

import os
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # as shells report Ctrl+C
PATIENCE = 1.2  # seconds that a command has to wind up by itself; judgement: enough to stop its workers


@contextmanager
def prompt_exit() -> Iterator[None]:
    """Python heeds a signal only between two calls, and a decoder can take seconds. So a thread listens too.

    It is safe to end at any point, because a batch expects to be killed.
    """
    listener, wake_up = socket.socketpair()
    wake_up.setblocking(False)
    deadline = threading.Timer(PATIENCE, os._exit, [INTERRUPTED])
    deadline.daemon = True

    def listen() -> None:
        with listener:
            while signals := listener.recv(64):
                if signal.SIGINT in signals and deadline.ident is None:  # read on: a server repeats the signal
                    deadline.start()

    threading.Thread(target=listen, daemon=True).start()
    before = signal.set_wakeup_fd(wake_up.fileno(), warn_on_full_buffer=False)
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        wake_up.close()


@contextmanager
def deaf() -> Iterator[None]:
    """A process that is started inside ignores Ctrl+C, which the terminal sends to it too."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
