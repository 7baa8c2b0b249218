"""The subcommands of `qviz`. Each has its arguments in arguments.py, and a module with `run`."""
