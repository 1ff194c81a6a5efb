import os
from pathlib import Path

import pytest
import spacy
import torch
from hypothesis import settings

if "PYTEST_XDIST_WORKER" in os.environ:  # Workers with several threads each would crawl.
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)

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
