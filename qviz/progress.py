"""How slow work says how far it has come."""

from collections.abc import Callable

# Told the steps done and their total. It may raise, to cancel.
Progress = Callable[[int, int], None]
