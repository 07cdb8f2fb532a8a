"""Where Streamlit would keep a visitor's data longer, or elsewhere, than the page promises."""

import asyncio
import gc
from contextvars import Context

from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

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


def forget_on_leaving() -> None:
    """Close this session once its visitor has been away for GRACE. Streamlit would wait until another one leaves."""
    context = get_script_run_ctx()
    if context and context.session_id not in _watched:
        _watched.add(context.session_id)
        # Only the server's own thread may close a session. This thread's context would keep the session alive.
        runtime.get_instance().stopped.get_loop().call_soon_threadsafe(_watch, context.session_id, context=Context())


def _watch(session: str, misses: int = 0) -> None:
    server = runtime.get_instance()
    misses = 0 if server.is_active_session(session) else misses + 1
    if misses < LOOKS:
        asyncio.get_running_loop().call_later(GRACE / LOOKS, _watch, session, misses)
        return
    _watched.remove(session)
    server.close_session(session)
    server.media_file_mgr.remove_orphaned_files()  # closing only marks another page's downloads for deletion
    gc.collect()  # a session refers to itself
