"""What several places draw with. Nothing here knows about Streamlit."""
