"""The subcommands of `qviz`. Each module has a `main(arguments)`."""

# Each is a module here. With none of them named, `serve` starts the app.
COMMANDS = (
    "build",
    "compare",
    "evaluate",
    "export",
    "install-parser",
    "kinds",
    "mark",
    "neighbours",
    "sentences",
    "sketch",
    "tune",
)
