"""Why a similarity is 0 or flat, what it rests on, and the change that helps. No Streamlit here."""
