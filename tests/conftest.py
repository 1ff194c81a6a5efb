from pathlib import Path

import pytest
import spacy
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("absa")


@pytest.fixture(scope="session")
def shipped():
    return spacy.load("absa_zh_en")
