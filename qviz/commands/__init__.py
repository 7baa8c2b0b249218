"""The subcommands of `qviz`. Each module has a `main(arguments)`."""

# Each command is a module in this package. If none is named, `serve` starts the app.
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
