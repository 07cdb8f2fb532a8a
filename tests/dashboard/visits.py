"""The page as AppTest runs it."""

import html
import re

from streamlit.testing.v1 import AppTest

from paraph.dashboard.launch import APP

REFERENCES, QUESTIONED = 0, 1  # the drop zones


def visit():
    return AppTest.from_file(APP, default_timeout=120).run()


def drop(app, zone, *files):
    uploads = [(file.name, file.data, "application/octet-stream") for file in files]
    app.file_uploader[zone].set_value(uploads if zone == REFERENCES else uploads[0]).run()
    assert not app.exception


def shown(app, kind):
    """The text of each piece of the page's own HTML that has this class."""
    bodies = [each.proto.body for each in app.get("html") if f'class="p-{kind}' in each.proto.body]
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split()) for body in bodies]
