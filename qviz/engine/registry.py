"""The list of models, by name."""

from qviz.corpus.store import Corpus
from qviz.engine.latent.model import LatentModel
from qviz.engine.model import Model
from qviz.engine.settings import defaults_for

MODELS: dict[str, type[Model | LatentModel]] = {kind.name: kind for kind in (Model, LatentModel)}


def default_model(corpus: Corpus) -> str:
    return LatentModel.name if defaults_for(corpus).is_large else Model.name
