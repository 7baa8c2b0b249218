"""Several processes of the app behind Caddy, since one uses only one core."""

import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from qviz.errors import QvizError

CADDYFILE = Path(__file__).parents[1] / "Caddyfile"
_GUARD = Path(__file__).with_name("guard.py")
_BETWEEN_LOOKS = 0.5  # seconds


def require_free(host: str, port: int) -> None:
    """Caddy would share a port with another Caddy, and each would get half of the visitors."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise QvizError(
                f"Port {port} is in use, perhaps by another qviz; "
                "stop that program, or choose another port with --port."
            ) from None
        raise QvizError(
            f"This computer does not let qviz serve at {host}, port {port}; "
            "choose another --host or --port."
        ) from None


def serve(count: int, host: str, port: int, arguments: list[str]) -> None:
    """Until interrupted. A process that is killed starts again; one that fails ends them all."""
    if not (caddy := shutil.which("caddy")):
        raise QvizError(
            "Several processes need the web server Caddy; install it from caddyserver.com."
        )
    require_free(host, port)
    with ExitStack() as probes:
        sockets = [
            probes.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        ports = [each.getsockname()[1] for each in sockets]
    app = [sys.executable, "-m", "qviz", *arguments, "--no-browser", "--host", "127.0.0.1"]
    proxy = [caddy, "run", "--adapter", "caddyfile", "--config", str(CADDYFILE)]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with TemporaryDirectory() as scratch:
        environment = os.environ | {
            "QVIZ_CLASS": "1",
            "QVIZ_HOST": host,
            "QVIZ_PORT": str(port),
            "QVIZ_PROCESSES": " ".join(f"127.0.0.1:{each}" for each in ports),
        }
        caddys = environment | {"XDG_CONFIG_HOME": scratch, "XDG_DATA_HOME": scratch}
        start = partial(subprocess.Popen, stdout=subprocess.DEVNULL)
        # In a session of its own, the guard outlives a closed terminal.
        guard = [sys.executable, "-I", str(_GUARD), scratch]
        starts = [
            partial(start, guard, stdin=subprocess.PIPE, bufsize=0, start_new_session=True),
            *(partial(start, [*app, "--port", str(each)], env=environment) for each in ports),
            partial(start, proxy, env=caddys),
        ]
        print(
            f"{count} processes are starting at http://{host}:{port}; Ctrl+C stops them.",
            flush=True,
        )
        _keep_running(starts)


def _keep_running(starts: Sequence[Callable[[], subprocess.Popen[Any]]]) -> None:
    """The first process is the guard, which is told the ids of the others."""
    running: dict[int, subprocess.Popen[Any]] = {}
    try:
        while True:
            for at, start in enumerate(starts):
                status = running[at].poll() if at in running else 0
                if status is None:
                    continue
                if status > 0:
                    raise QvizError("A process has failed, for the reason above.")
                running[at] = start()
                guard, *children = running.values()
                assert guard.stdin
                with suppress(BrokenPipeError):  # the next guard will be told
                    guard.stdin.write(f"{' '.join(str(each.pid) for each in children)}\n".encode())
            time.sleep(_BETWEEN_LOOKS)
    finally:
        for process in running.values():
            with process:
                process.kill()
