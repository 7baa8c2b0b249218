"""Several processes of the app behind Caddy, since one uses only one core."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from qviz.errors import QvizError

CADDYFILE = Path(__file__).with_name("Caddyfile")
_BETWEEN_LOOKS = 0.5  # seconds


def serve(count: int, host: str, port: int, arguments: list[str]) -> None:
    """Until interrupted. A process that is killed starts again; one that fails ends them all."""
    if not (caddy := shutil.which("caddy")):
        raise QvizError(
            "Several processes need the web server Caddy; install it from caddyserver.com."
        )
    with ExitStack() as probes:
        sockets = [
            probes.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        ports = [each.getsockname()[1] for each in sockets]
    app = [sys.executable, "-m", "qviz", *arguments, "--no-browser", "--host", "127.0.0.1"]
    commands = [[*app, "--port", str(each)] for each in ports]
    commands.append([caddy, "run", "--adapter", "caddyfile", "--config", str(CADDYFILE)])
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory() as scratch, ExitStack() as started:
        environment = os.environ | {
            "QVIZ_CLASS": "1",
            "QVIZ_HOST": host,
            "QVIZ_PORT": str(port),
            "QVIZ_PROCESSES": " ".join(f"127.0.0.1:{each}" for each in ports),
        }
        caddys = environment | {"XDG_CONFIG_HOME": scratch, "XDG_DATA_HOME": scratch}

        def start(command: list[str]) -> subprocess.Popen[bytes]:
            own = caddys if command[0] == caddy else environment
            process = subprocess.Popen(command, env=own, stdout=subprocess.DEVNULL)
            started.enter_context(process)
            started.callback(process.kill)
            return process

        running = list(map(start, commands))
        print(
            f"{count} processes are starting at http://{host}:{port}; Ctrl+C stops them.",
            flush=True,
        )
        while True:
            time.sleep(_BETWEEN_LOOKS)
            for at, status in enumerate([process.poll() for process in running]):
                if status and status > 0:
                    raise QvizError("A process has failed, for the reason above.")
                if status is not None:
                    running[at] = start(commands[at])
