"""What one visitor is looking at, and what can be done with it. No Streamlit here."""
