"""The `qviz` command."""

import importlib
import io
import re
import sys
from collections.abc import Sequence

from qviz.errors import QvizError

# Each is a module of qviz.commands. With none of them named, `serve` starts the app.
COMMANDS = (
    "build",
    "compare",
    "evaluate",
    "install-parser",
    "neighbours",
    "tune",
)


def main(arguments: Sequence[str] | None = None) -> int:
    # argparse would take the value in `--phases -pi/4,0,0` for an option.
    arguments = [
        f" {each}" if re.match(r"-(\d|\.\d|pi|π).*,", each) else each
        for each in (sys.argv[1:] if arguments is None else arguments)
    ]
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "serve"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no ρ
    try:
        importlib.import_module(f"qviz.commands.{command.replace('-', '_')}").main(arguments)
    except QvizError as error:
        print(f"qviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
