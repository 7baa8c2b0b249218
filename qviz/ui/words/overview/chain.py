"""What the figures of the chain need, from a pair's sentences to their similarity."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any

from qviz.engine import CancelledError, WordModel
from qviz.ui.drawing import panel
from qviz.ui.drawing.panel import Data
from qviz.ui.drawing.usages import USAGES_SHOWN, default_breakdown
from qviz.ui.words.advice import provenance
from qviz.ui.words.compare.breakdown import breakdown
from qviz.ui.words.overview.sentences import sentences

CHAIN = ("sentences", "matrices", "views", ("similarity", "yardstick", "breakdown", "landscape"))


def chain(
    model: WordModel,
    words: tuple[str, str],
    small: Data | None,
    remember: Callable[[Hashable, Callable[[], Any]], Any] = lambda _, compute: compute(),
) -> Data:
    """The data of every figure in CHAIN. `small` is the words' `overlaps.core`."""

    def at_any_phases() -> Data:
        content = panel.content(model, words, small)
        return {
            "core": small,
            "content": content,
            "rowCount": max(word["rowCount"] for word in content["words"]),
            "sentences": sentences(model, words, [list(w["sources"]) for w in content["words"]]),
            "departures": panel.departures(model),
            "idle": panel.idle(model, words),
        }

    data = remember(("chain", words), at_any_phases)
    # The browser takes small words to any phases, and with all at 0 neither has cancelled out.
    source = model.with_phases([0.0] * len(model.clusters)) if small else model

    def broken_down() -> Data | None:
        by, (first, second) = default_breakdown(model, words), data["content"]["words"]
        with suppress(CancelledError):
            result = source.compare(*words, by, USAGES_SHOWN)
            return breakdown(
                source, words, by, result, listed=(first["sources"], second["sources"])
            )
        return None

    return data | {
        "breakdown": remember(("sum", words, source.phases), broken_down),
        "yardstick": provenance.yardstick_figure(model, words),
        "scale": {"at": panel.dials(model), **provenance.scale(model, words, bool(small))},
    }
