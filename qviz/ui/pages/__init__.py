"""One module for each page, with a `show(workspace)`."""
