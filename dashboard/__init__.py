"""The web page: Streamlit pages and Plotly figures, no computation."""
