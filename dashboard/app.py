"""The script that Streamlit runs on every visit and every click."""

from pathlib import Path

import streamlit as st

from paraph.dashboard.server.privacy import forget_on_leaving, keep_uploads_off_the_disk

HERE = Path(__file__).parent

keep_uploads_off_the_disk()
forget_on_leaving()
# A file, because the browser would fetch an emoji or a Material icon for the tab from another host.
st.set_page_config(page_title="Paraph", page_icon=HERE / "icon.svg", layout="wide")
st.logo(HERE / "icon.svg")
st.html(HERE / "style.css")
pages = [
    st.Page("check/page.py", title="Check a signature", default=True),
    st.Page("workbench/page.py", title="Workbench", url_path="workbench"),
    st.Page("model/page.py", title="Error model", url_path="model"),
]
st.navigation(pages, position="top").run()
