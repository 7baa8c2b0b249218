"""One sentence, cut into tensors wherever the visitor likes."""

import itertools

from qviz.engine import notation
from qviz.engine.word_order import Fock, words_of
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.sentences.rivals.cuts import cuts
from qviz.ui.shell import components, controls, examples, prose
from qviz.workspace.workspace import Workspace

KEY = "cut.text"
ROSES = {
    "As a bag": "rose | is | a | rose | is | a | rose | is | a | rose",
    "With “is a rose”": "rose | is a rose | is a rose | is a rose",
    "With “a rose”": "rose | is | a rose | is | a rose | is | a rose",
}
_TERMS_SHOWN = 8


def show(workspace: Workspace) -> None:
    prose.say(
        "One sentence has many states in [[Fock space]], one for each way of grouping its words. "
        "Words that stay together make a [[tensor]], and equal pieces add up. **Click between two "
        "words to cut or join them.**"
    )
    settings = {name: {KEY: text} for name, text in ROSES.items()}
    examples.presets(workspace, "The paper's three forms of the rose", settings)
    typed = controls.text("A sentence, with a bar | at each cut", KEY, [*ROSES.values()][1])
    state = Fock.cut(typed)
    pieces = [piece for piece in map(words_of, typed.split("|")) if piece]
    words = list(itertools.chain(*pieces))
    places = set(itertools.accumulate(map(len, pieces)))

    def toggle(pick: str) -> None:
        now = places ^ {at for at in range(1, len(words)) if str(at) == pick}
        workspace.set_option(
            KEY, " ".join(f"| {w}" if at in now else w for at, w in enumerate(words))
        )

    components.picture(cuts(pieces), "cuts", on_pick=toggle)
    show_state(state)
    rivals = {"as a bag of words": Fock.bag(words), "as one tensor": Fock.of([tuple(words)])}
    rivals["backwards, cut alike"] = Fock.of(piece[::-1] for piece in pieces)
    rows = [Bar(name, state.overlap(other).cosine) for name, other in rivals.items()]
    panel = Panel("Cosine with the same words", rows)
    components.picture(bars([panel], "This cut against others", width=520), "other cuts")
    prose.aside(
        "⊕ adds parts of different orders, which are always [[orthogonal]]. Notice that only "
        "single words overlap with the bag: the longer the pieces, the more order counts, and the "
        "less two sentences have in common. The paper does not say how to choose the cuts."
    )


def show_state(state: Fock) -> None:
    """As the paper writes it, with the first terms of each order."""
    pieces: list[str] = []
    for order in state.orders:
        terms = list(state.part(order).items())
        written = [Fock(dict([term])).written(latex=True) for term in terms[:_TERMS_SHOWN]]
        if hidden := len(terms[_TERMS_SHOWN:]):
            written.append(notation.latex_text(f"{hidden} more"))
        if len(written) > 1 and len(state.orders) > 1:
            written[0], written[-1] = rf"\big({written[0]}", rf"{written[-1]}\big)"
        pieces += [
            rf"\;\oplus\; {written[0]}" if pieces else written[0],
            *(f"+ {x}" for x in written[1:]),
        ]
    prose.formula(pieces)
