"""The processor time of each command and of the main Python calls, each in a new process.

python -m benchmarks.commands DATA [ANOTHER_CHECKOUT]

DATA is a folder with treebanks/en_ewt-ud-*.conllu and judgements/.
"""

import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

_RUNS = """
-c 'import qviz'
-m qviz --help
-m qviz tune --help
-m qviz build --help
-m qviz sentences 'The nurse thanked a tired pilot' 'A pilot thanked the nurse'
-m qviz compare jaguar jaguar elephant
-m qviz compare english violin cello
-m qviz neighbours english harbour
-m qviz build {treebank} -o {out}/a.qviz
-m qviz compare {out}/a.qviz food service
-m qviz neighbours {out}/a.qviz food
-m qviz sketch {out}/a.qviz -o {out}/a.npz --sketches 300
-m qviz kinds {out}/a.qviz -o {out}/kinds.npz
-m qviz evaluate {data}/judgements/wordsim353.csv
-m qviz evaluate {data}/judgements/stsb.tsv
-m qviz tune {data}/judgements/wordsim353.csv
-m qviz export {out}/site
-c 'import qviz; qviz.parse("Owls hunt voles at dusk.")'
-c 'import qviz; qviz.Model(qviz.read("{treebank}")).similarity("good", "great")'
-c 'import qviz; qviz.Model(qviz.sketches("oak", "pine")).similarity("oak", "pine")'
"""


def seconds(arguments: list[str], checkout: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    command = [sys.executable, *arguments]
    subprocess.run(command, cwd=checkout, env=environment, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


if __name__ == "__main__":
    data, *others = (Path(name).resolve() for name in sys.argv[1:])
    treebank = max(data.glob("treebanks/en_ewt*"), key=os.path.getsize)
    with TemporaryDirectory() as out:
        for line in _RUNS.strip().splitlines():
            arguments = shlex.split(line.format(data=data, treebank=treebank, out=out))
            times = (f"{seconds(arguments, each):6.2f} s" for each in (Path.cwd(), *others))
            print(*times, line, flush=True)
