import pytest
from hypothesis import settings

import qviz
from qviz.resources import ROOT

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def jaguar():
    return qviz.read(ROOT / "sample_corpora" / "jaguar.conllu")
