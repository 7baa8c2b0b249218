"""`make bench`: the app and the engine, each beside its yardstick in the same run.

python -m benchmarks [TREEBANK.conllu]
"""

import sys

from benchmarks import engine, frames, redraw
from benchmarks.harness import chromium

with chromium() as browser:
    redraw.report(browser)
    frames.report(browser)
engine.report(sys.argv[1] if sys.argv[1:] else None)
