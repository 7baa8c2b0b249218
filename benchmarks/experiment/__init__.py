"""The paper's experiment on a large corpus: `python -m benchmarks.experiment CORPUS JUDGEMENTS`."""
