"""Where Streamlit would keep an upload longer, or elsewhere, than the page promises."""

from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile


def keep_uploads_off_the_disk() -> None:
    """Streamlit's web server writes any upload above 1 MB to a temporary file, and has no setting for that."""
    MultiPartParser.spool_max_size = 0  # no limit; `server.maxUploadSize` still bounds the memory


def release(upload: UploadedFile) -> None:
    """Drop Streamlit's own copy, which would outlive the visitor's removing the file."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)
