"""What the browser is asked to do. No script may hold a visitor's text."""

import base64
import uuid


def attend(key: str) -> str:
    """A script that takes the window and the keyboard to the container with this key."""
    return _script(f"""
setTimeout(() => {{
  const target = document.querySelector(".st-key-{key}");
  if (!target) return;
  target.tabIndex = -1;
  target.focus({{preventScroll: true}});
  target.scrollIntoView();
}}, 200);""")


def download(data: bytes, *, name: str, mime: str) -> str:
    """A script that hands the browser this file to save. `name` is the page's own, never a visitor's text."""
    return _script(f"""
const bytes = Uint8Array.from(atob("{base64.b64encode(data).decode()}"), letter => letter.charCodeAt(0));
const href = URL.createObjectURL(new Blob([bytes], {{type: "{mime}"}}));
Object.assign(document.createElement("a"), {{href, download: "{name}"}}).click();
setTimeout(() => URL.revokeObjectURL(href), 60000);""")


def _script(code: str) -> str:
    """With a new number each time, because the browser does not run again what has not changed."""
    return f"<script>/* {uuid.uuid4()} */ {{ {code} }}</script>"
