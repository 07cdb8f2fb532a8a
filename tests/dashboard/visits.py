"""The page as AppTest runs it."""

import html
import re

from streamlit.testing.v1 import AppTest

from paraph.dashboard.launch import APP

REFERENCES, QUESTIONED = 0, 1  # the drop zones


def visit():
    return AppTest.from_file(APP, default_timeout=300).run()


def case(app):
    return app.session_state["case"]


def result(app):
    return case(app).result(case(app).shown)


def drop(app, zone, *files):
    app.file_uploader[zone].set_value([(file.name, file.data, "application/octet-stream") for file in files]).run()
    assert not app.exception


def press(app, key):
    """The button with this key, or the first whose key starts so if it ends in a hyphen."""
    keys = [button.key for button in app.button if key.endswith("-") and button.key.startswith(key)]
    app.button(key=keys[0] if keys else key).click().run()
    assert not app.exception
    return app


def shown(app, kind):
    """The text of each piece of the page's own HTML that has this class."""
    bodies = [each.proto.body for each in app.get("html") if re.search(f'class="[^"]*p-{kind}', each.proto.body)]
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split()) for body in bodies]


def cards(app):
    """The words on each card of an uploaded file."""
    return shown(app, "(small|medium)")
