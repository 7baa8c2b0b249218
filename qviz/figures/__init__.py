"""Values to Plotly figures, SVG and LaTeX. No Streamlit here."""
