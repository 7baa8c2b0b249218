"""The subcommands of `qviz`. Each module has a `main(arguments)`."""
