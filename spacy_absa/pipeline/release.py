"""`release_tensors`: keeps finished Docs small."""

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc


@Language.component("release_tensors")
def release_tensors(doc: Doc) -> Doc:
    """Drop the token vectors, which pin their whole batch in memory and are saved with the Doc.

    spaCy's `doc_cleaner` would leave None there, on which `doc.vector` and `doc.copy` fail.
    """
    doc.tensor = np.zeros((0,), dtype=np.float32)
    return doc


def releasers(nlp: Language) -> list[str]:
    """The components to disable, for Docs that keep their vectors."""
    return [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == "release_tensors"]
