"""A small program that cleans up after `qviz --processes`, even if that was killed outright.

The parent writes a line with its children's process ids whenever they change. However the parent
ends, the system closes that pipe. The guard then kills the children and deletes their folder.
"""

import os
import shutil
import sys
from contextlib import suppress

_KILL = 9  # Windows accepts the number, but has no signal.SIGKILL

if __name__ == "__main__":
    lines = sys.stdin.readlines() or [""]
    for child in lines[-1].split():
        with suppress(OSError):
            os.kill(int(child), _KILL)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
