"""The real server on a port of loopback, telling on itself. Run by conftest.py."""

import gc
import os
import sys
import threading
from multiprocessing.connection import Connection

from paraph.dashboard.launch import serve
from paraph.dashboard.server import privacy

HOLDERS = {"UploadedFileRec", "UploadedFile", "Sample", "HeldFile", "Region", "Signature"}


def tell(event, args):
    """The hook sees even a temporary file that never has a name."""
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and args[0] != os.devnull
    if writes or event == "socket.connect":
        print(event, args, flush=True)


def census(line):
    """Answers a file's name with the number of objects in memory that hold something of that file."""
    while name := line.recv():
        line.send(
            sum(type(each).__name__ in HOLDERS and getattr(each, "name", "") == name for each in gc.get_objects())
        )


if __name__ == "__main__":
    privacy.GRACE = 1
    threading.Thread(target=census, args=(Connection(int(sys.argv[2])),), daemon=True).start()
    sys.addaudithook(tell)
    sys.exit(serve("127.0.0.1", int(sys.argv[1])))
