"""The room for uploads that are on their way, and who has been turned away for lack of it."""

from streamlit.runtime.scriptrunner import get_script_run_ctx

from paraph.reading.limits import MB
from paraph.service.room import FULL, ROOM

ARRIVING = max(ROOM // 4, 250 * MB)  # for uploads that the page has not seen yet; judgement: above one visitor's limit

turned_away: set[str] = set()  # the sessions that have yet to be told of a refused upload


def missed() -> list[str]:
    """A sentence, once, if an upload of this visitor's was refused. Emptying the drop zone hides the browser's own."""
    context = get_script_run_ctx(suppress_warning=True)
    if not (context and context.session_id in turned_away):
        return []
    turned_away.discard(context.session_id)
    return [f"Some of your files did not arrive. {FULL}"]
