"""Where Streamlit would keep a visitor's data longer, or elsewhere, than the page promises."""

import asyncio
from typing import cast

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState
from streamlit.runtime.uploaded_file_manager import UploadedFile

CASE = "case"  # the key of the check page's state
GRACE = 120  # seconds; judgement: a phone drops the connection while its owner is in the camera
LOOKS = 12  # times in GRACE that the connection is looked at

_watched: set[str] = set()


def keep_uploads_off_the_disk() -> None:
    """Streamlit's web server writes any upload above 1 MB to a temporary file, and has no setting for that."""
    MultiPartParser.spool_max_size = 0  # no limit; `server.maxUploadSize` still bounds the memory


def release(upload: UploadedFile) -> None:
    """Drop Streamlit's own copy, which would outlive the visitor's removing the file."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)


def forget_now() -> None:
    """Delete the visitor's files, and whatever any page keeps for them."""
    if context := get_script_run_ctx():
        _forget(context.session_state)


def forget_on_leaving() -> None:
    """The same, once the visitor has been away for GRACE. Streamlit would wait until another one leaves."""
    context = get_script_run_ctx()
    if context and context.session_id not in _watched:
        _watched.add(context.session_id)
        # Only the server's own thread may close a session.
        loop = cast("asyncio.Future[None]", runtime.get_instance().stopped).get_loop()
        loop.call_soon_threadsafe(_watch, context.session_id, context.session_state, 0)


def _watch(session: str, state: SafeSessionState, misses: int) -> None:
    server = runtime.get_instance()
    misses = 0 if server.is_active_session(session) else misses + 1
    if misses < LOOKS:
        asyncio.get_running_loop().call_later(GRACE / LOOKS, _watch, session, state, misses)
        return
    _watched.remove(session)
    _forget(state)  # closing is not enough: the server's loop holds on to the last session that it served
    server.close_session(session)
    server.media_file_mgr.remove_orphaned_files()  # closing only marks another page's downloads for deletion


def _forget(state: SafeSessionState) -> None:
    for key, value in state.filtered_state.items():
        if key == CASE:
            value.clear()  # in place, because the widgets' callbacks refer to it
        else:
            del state[key]
