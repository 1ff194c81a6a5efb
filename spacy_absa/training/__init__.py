"""What `spacy train` needs beyond the components: data, scorers and the pretrained encoder."""

from . import adamax, anchoring, cat_scorers, corpus, pool, pretrained, probe, scorers  # noqa: F401
