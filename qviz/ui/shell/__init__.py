"""What is around every page: the top bar, the sidebar, the tab's state, sharing and serving."""
