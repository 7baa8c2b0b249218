"""From a model's name to its class. No other place knows which models there are."""

from qviz.corpus.store import Corpus
from qviz.engine.latent.model import LatentModel
from qviz.engine.model import Model
from qviz.english.sketches import is_all_sketches

LATENT_FROM = 1_000_000  # tokens; word vectors need a good deal of text

MODELS: dict[str, type[Model | LatentModel]] = {kind.name: kind for kind in (Model, LatentModel)}


def default_model(corpus: Corpus) -> str:
    is_large = len(corpus.form) >= LATENT_FROM and not is_all_sketches(corpus)
    return LatentModel.name if is_large else Model.name
