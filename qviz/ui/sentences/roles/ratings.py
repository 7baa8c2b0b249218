"""Rated pairs of sentences against their likeness, so that the dials can be set by hand."""

from qviz.samples import FOLDER
from qviz.ui.evidence import pair_files
from qviz.ui.shell import controls, live, prose
from qviz.workspace.view import PairFile
from qviz.workspace.workspace import Workspace

_PRACTICE = FOLDER / "model-labelled-sentences.tsv"


def show(workspace: Workspace) -> None:
    own = workspace.view.ratings
    with live.steady("ratings"):
        practice = PairFile(_PRACTICE.name, _PRACTICE.read_text("utf-8"))
        data = pair_files.sentence_figure(own or practice)
        if own:
            prose.say("Each dot is a pair of sentences from **{name}**.", name=own.name)
        else:
            prose.say(
                "Each dot is a pair of sentences. These are for practice: a language model wrote "
                "and rated them, not people. Start from *Presets*, *Bag of words*, and turn the "
                "dials until the score climbs."
            )
    live.show(live.plain_frame("ratings", ["ratings"], data))
    with live.steady("rated file"):
        for note in data["ratings"]["notes"]:
            prose.aside("{note}", note=note)
        if controls.is_shown("text"):
            pair_files.offer(workspace, "Open a file of rated sentence pairs", "ratings")
