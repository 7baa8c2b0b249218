"""The `qviz` command."""

import atexit
import codecs
import gc
import importlib
import io
import os
import re
import sys
import unicodedata
from collections.abc import Sequence

from qviz.commands.arguments import parse
from qviz.errors import QvizError

_PLAIN_SIGNS = {
    **{"−": "-", "√": "sqrt", "≈": "~", "⁻": "^-", "⟨": "<", "⟩": ">", "∅": "{}"},
    **{"“": '"', "”": '"', "λ": "lambda", "²": "^2", "·": "*", "°": "deg"},
}


# At Python's usual 700, collecting garbage takes a fifth of the time to load spaCy.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or else Python looks through every object as it ends
    # argparse would take the value in `--phases -pi/4,0,0` for an option.
    arguments = [
        f" {each}" if re.match(r"-(\d|\.\d|pi|π).*,", each) else each
        for each in (sys.argv[1:] if arguments is None else arguments)
    ]
    codecs.register_error("qviz-spelt-out", _spelt_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="qviz-spelt-out")
    try:
        command, options = parse(arguments)
        importlib.import_module(f"qviz.commands.{command.replace('-', '_')}").run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # as with `| head`. Python flushes once more on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (QvizError, OSError) as error:
        print(f"qviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """Spell out a character that the output cannot encode, such as "rho" for ρ on Windows."""
    assert isinstance(error, UnicodeEncodeError)
    char = error.object[error.start]
    greek = re.fullmatch(r"GREEK \w+ LETTER (\w+)", unicodedata.name(char, ""))
    plain = _PLAIN_SIGNS.get(char) or (greek[1].lower() if greek else char)
    return plain.encode("ascii", "backslashreplace").decode(), error.start + 1
