"""Quantum semantics: sentences, kets and density matrices."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from qviz.api import *  # noqa: F403
else:
    # The public names are loaded when one is first used, so that `qviz --help` is quick.
    def __getattr__(name: str) -> object:
        api = import_module("qviz.api")

        names = getattr(api, "__all__", [])  # it has none while it is being imported
        globals().update({each: getattr(api, each) for each in names}, __all__=names)
        if name not in globals():
            raise AttributeError(f"module 'qviz' has no attribute '{name}'")
        return globals()[name]

    def __dir__() -> list[str]:
        __getattr__("__all__")
        return list(globals())
