"""`streamlit run app.py` starts here, and so does the `qviz` command."""

from qviz.ui.shell.app import main

main()
