"""`streamlit run app.py` starts here, and so does the `qviz` command."""

import streamlit as st
from starlette.middleware import Middleware

from qviz.ui.shell import first_visit, server
from qviz.ui.shell.app import main

app = st.App(main, lifespan=server.lifespan, middleware=[Middleware(first_visit.compressed_files)])
