"""Is one noun a kind of another? The verdict, and a picture of why."""

import numpy as np

from qviz.engine.meanings import Inclusion, KindOf, Meanings
from qviz.english.words import is_obscene
from qviz.evaluation.recorded import recorded
from qviz.figures.bars import Bar, Panel, bars
from qviz.figures.labels import counted, quoted
from qviz.ui import components, prose

_KINDS_SHOWN = 4
_CLEAR = 0.15  # a score that siblings seldom reach


def show_verdict(word: str, other: str) -> None:
    space = Meanings()
    result = space.compare_kinds(word, other)
    x, y = result.forward.kinds.name, result.backward.kinds.name
    if x == y:
        return prose.finding("These are one word; name two.")
    panels = [_panel(result.forward, y), _panel(result.backward, x)]
    with components.figure("making"):
        prose.finding(_verdict(result, space.is_a(other, word)))
        components.picture(bars(panels, "Inclusion each way", across=2, width=295), "kinds")
    prose.aside(
        "A noun's state is a [[mixture]] of its own vector and its kinds. A bar is how much of a "
        "word lies in the other noun's support, the space that its kinds span, and their weighted "
        "mean is the [[inclusion]]. If the first inclusion leads by more than {margin}{why}, the "
        "answer is perhaps; {clear} more make it a yes.",
        clear=f"{100 * _CLEAR:.0f}",
        margin=f"{100 * result.margin:.0f} points",
        why=f", a wide margin since both are kinds of {quoted(result.parent)}"
        if result.parent
        else "",
    )
    verdicts = recorded().verdicts
    prose.aside(
        "The kinds were found in Wikipedia by patterns like “animals such as dogs”, with slips like "
        "“humans and other dogs”. Taking perhaps for yes, the answer is right for {right} of the "
        "{pairs} pairs of WBLESS (Weeds et al. 2014), half of which are kinds; the rule was chosen "
        "with them in view. It errs most on siblings, and on nouns with few known kinds.",
        right=f"{verdicts.right.value:.0%}",
        pairs=f"{verdicts.pairs:,}",
    )


def _verdict(result: KindOf, reverse: float) -> str:
    x, y = quoted(result.forward.kinds.name), quoted(result.backward.kinds.name)
    forward, backward = result.forward.total, result.backward.total
    why = f"{forward:.0%} of {x} lies within {y}, and {backward:.0%} of {y} within {x}."
    if result.score > _CLEAR:
        return f"Yes, {x} is a kind of {y}, going by Wikipedia's phrases: {why}"
    if result.score > 0:
        return f"Perhaps: {why} Siblings can have such a lead by chance."
    if reverse > _CLEAR:
        return f"No, it is the other way round: {why}"
    if result.parent:
        return f"No, both are kinds of {quoted(result.parent)}: {why}"
    if len(result.backward.inside) == 1:
        return f"No, as far as qviz knows: it has found no kinds of {y}. {why}"
    return f"No, neither holds clearly more of the other: {why}"


def kinds_shown(side: Inclusion) -> dict[str, float]:
    """The noun and its most typical kinds, each with how much of it lies inside."""
    pairs = zip(side.kinds.labels, side.inside.tolist(), strict=True)
    return dict(
        [(word, inside) for (word,), inside in pairs if not is_obscene(word)][:_KINDS_SHOWN]
    )


def _panel(side: Inclusion, other: str) -> Panel:
    shown = kinds_shown(side)
    rows = [Bar(word, inside, faint=True, note=f"{inside:.0%}") for word, inside in shown.items()]
    rest = np.array([word not in shown for (word,) in side.kinds.labels])
    if rest.any():
        mean = float(np.average(side.inside[rest], weights=side.kinds.weights[rest]))
        rows.append(Bar(counted(rest.sum(), "more kind"), mean, faint=True, note=f"{mean:.0%}"))
    total = Bar("all together", side.total, note=f"{side.total:.0%}")
    return Panel(f"How much lies within {other}", [total, *rows])
