"""The yardstick: a Streamlit page with nothing but a slider and two Plotly heatmaps."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

phase = st.slider("Phase", 0, 360, 0)
for side, column in enumerate(st.columns(2)):
    values = np.cos(np.radians(phase) + side + np.arange(16).reshape(4, 4))
    column.plotly_chart(go.Figure(go.Heatmap(z=values)), key=f"heatmap {side}")
