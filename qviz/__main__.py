"""`python -m qviz` is the `qviz` command."""

from qviz.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
