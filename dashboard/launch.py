"""Starts the web server."""

import socket
from contextlib import suppress
from pathlib import Path

from click import Abort
from streamlit.web.cli import main as streamlit

from paraph import InputError

APP = Path(__file__).with_name("app.py")
ASGI = APP.with_name("asgi.py")


def serve(host: str, port: int) -> int:
    """Serve the page until interrupted, and return the exit status. Raises InputError for an unusable address."""
    ipv6 = ":" in host
    address = f"[{host}]:{port}" if ipv6 else f"{host}:{port}"
    try:
        # Tried here first, because Streamlit answers a wrong host with a traceback.
        socket.create_server((host, port), family=socket.AF_INET6 if ipv6 else socket.AF_INET).close()
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"{address}: is in use, or is no address of this machine. Choose another host or port."
        ) from error
    print(f"Paraph is starting at http://{address} (Ctrl+C stops it)", flush=True)
    with suppress(Abort):  # Ctrl+C, once the server has shut down
        streamlit(["run", str(ASGI), f"--server.address={host}", f"--server.port={port}"], standalone_mode=False)
    return 0
