"""A visitor without a browser, who speaks Streamlit's own protocol. Twenty Chromiums would outweigh the server."""

import base64
import re
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from paraph.samples import Sample

PATIENCE = 600  # seconds; reached only by a failure


class Visitor:
    """Each action returns when the page has come to rest."""

    def __init__(self, host: str, http: requests.Session, line: ClientConnection) -> None:
        self._host, self._http, self._line = host, http, line
        self._session = ""
        self._widgets: list[str] = []
        self.page: list[str] = []  # the pieces of the page's own HTML
        self.place = 0  # the furthest back in the queue that they were told they were
        self._run(BackMsg())

    def drop(self, **zones: Sequence[Sample]) -> None:
        """As in a browser, a file whose upload is refused is left out."""
        message = BackMsg()
        for zone, files in zones.items():
            state = message.rerun_script.widget_states.widgets.add(id=self._widget(rf"{zone}-\d+"))
            for file in files:
                if self.upload(file, key := str(uuid.uuid4())).ok:
                    state.file_uploader_state_value.uploaded_file_info.add(file_id=key, name=file.name)
        self._run(message)

    def upload(self, file: Sample, key: str) -> requests.Response:
        """The first half of a drop: the server has the file, and the page does not know yet."""
        address = f"http://{self._host}/_stcore/upload_file/{self._session}/{key}"
        token = {"X-Xsrftoken": str(self._http.cookies["_streamlit_xsrf"])}
        return self._http.put(address, files={"file": (file.name, file.data)}, headers=token, timeout=PATIENCE)

    def press(self, key: str) -> None:
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=self._widget(key), trigger_value=True)
        self._run(message)

    def download(self) -> bytes:
        self.press("download")
        [encoded] = re.findall(r'atob\("(.*?)"\)', "".join(self.page))
        return base64.b64decode(encoded)

    def _widget(self, key: str) -> str:
        [found] = [each for each in self._widgets if re.fullmatch(rf"\$\$ID-\w+-{key}", each)]
        return found

    def _run(self, message: BackMsg) -> None:
        message.rerun_script.SetInParent()
        self._line.send(message.SerializeToString())
        while True:
            news = ForwardMsg.FromString(self._line.recv(PATIENCE, decode=False))
            element = news.delta.new_element
            if news.HasField("new_session"):  # sent before each run of the script
                self._session, self._widgets, self.page = news.new_session.initialize.session_id, [], []
            elif news.HasField("script_finished") and news.script_finished != news.FINISHED_EARLY_FOR_RERUN:
                return
            elif element.HasField("exception"):
                raise RuntimeError("The page crashed.")
            elif waiting := re.search(r"number (\d+) in the queue", element.html.body):
                self.place = max(self.place, int(waiting[1]))
            elif element.HasField("html"):
                self.page.append(element.html.body)
            elif widget := element.button.id or element.file_uploader.id:
                self._widgets.append(widget)


@contextmanager
def visit(host: str) -> Iterator[Visitor]:
    """Leaving the block is closing the tab."""
    with requests.Session() as http:
        http.trust_env = False  # no proxy
        http.get(f"http://{host}/_stcore/health", timeout=PATIENCE)  # for the cookie
        address = f"ws://{host}/_stcore/stream"
        with connect(address, proxy=None, max_size=None, open_timeout=PATIENCE, ping_interval=None) as line:
            yield Visitor(host, http, line)
