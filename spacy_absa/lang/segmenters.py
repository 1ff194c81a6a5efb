"""The ways to cut a run of Han characters into words."""

import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path

from ..errors import import_extra

Segmenter = Callable[[str], Iterable[str]]

SEGMENTERS = ("rjieba", "jieba", "pkuseg", "char")
PKUSEG_FILES = ("features.msgpack", "weights.npz")


def load_segmenter(name: str, pkuseg_files: Mapping[str, bytes]) -> Segmenter:
    # jieba's HMM is off: it joins unknown characters into words that cut across aspect terms.
    if name == "rjieba":
        import rjieba

        return partial(rjieba.cut, hmm=False)
    if name == "jieba":
        return _jieba()
    if name == "pkuseg":
        return _pkuseg(pkuseg_files)
    return list


@cache
def _jieba() -> Segmenter:
    jieba = import_extra("jieba", extra="jieba").Tokenizer()
    # Tokenizer.initialize would print, and trust a cache in the shared temporary folder.
    jieba.FREQ, jieba.total = jieba.gen_pfdict(jieba.get_dict_file())
    jieba.initialized = True
    return partial(jieba.cut, HMM=False)


def read_pkuseg_model(folder: Path) -> dict[str, bytes]:
    """Read the files that hold no pickle, which are all that pkuseg is given."""
    missing = [name for name in PKUSEG_FILES if not (folder / name).is_file()]
    if missing:
        raise ValueError(
            f"The pkuseg model folder {folder} has no {' or '.join(missing)}. Expected a folder "
            "like tokenizer/pkuseg_model in zh_core_web_sm; pickled models are not loaded."
        )
    return {name: (folder / name).read_bytes() for name in PKUSEG_FILES}


def _pkuseg(files: Mapping[str, bytes]) -> Segmenter:
    pkuseg = import_extra("spacy_pkuseg", extra="pkuseg")
    if not files:
        raise ValueError(
            "The pkuseg segmenter has no model. Set pkuseg_model to a model folder in "
            "[initialize.tokenizer], or call nlp.tokenizer.initialize(pkuseg_model=folder)."
        )
    with tempfile.TemporaryDirectory() as folder:
        for name in PKUSEG_FILES:
            Path(folder, name).write_bytes(files[name])
        return pkuseg.pkuseg(folder, user_dict=None).cut
