"""The entry script for Streamlit Community Cloud, which installs requirements.txt beside it. See docs/deploy.md."""

import os
import tomllib

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config

os.environ.setdefault("PARAPH_ROOM_MB", "500")  # judgement: for a small, shared machine

from paraph.dashboard.asgi import door, lifespan
from paraph.dashboard.launch import APP


def _apply(section: dict, prefix: str = "") -> None:
    for name, value in section.items():
        if isinstance(value, dict):
            _apply(value, f"{prefix}{name}.")
        elif prefix + name != "server.address":
            config.set_option(prefix + name, value)


# Not a copy in the repository's root: the host overrides that with `fastReruns`, which the page cannot work under.
_apply(tomllib.loads((APP.parent / ".streamlit/config.toml").read_text()))
app = st.App(APP, lifespan=lifespan, middleware=[Middleware(door)])
