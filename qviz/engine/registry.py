"""From a model's name to its class. No other place knows which models there are."""

from qviz.corpus.store import Corpus
from qviz.engine.latent.model import LatentModel
from qviz.engine.model import Model
from qviz.english.sketches import is_all_sketches
from qviz.support.checks import require_choice

LATENT_FROM = 1_000_000  # tokens; word vectors need a good deal of text

MODELS: dict[str, type[Model | LatentModel]] = {kind.name: kind for kind in (Model, LatentModel)}


def model_named(name: str) -> type[Model | LatentModel]:
    require_choice("model", name, MODELS)
    return MODELS[name]


def default_model(corpus: Corpus) -> str:
    is_large = len(corpus.form) >= LATENT_FROM and not is_all_sketches(corpus)
    return LatentModel.name if is_large else Model.name
