"""What `spacy train` needs beyond the components: data, scorers and the pretrained encoder."""

from . import adamax, cat_scorers, pool, pretrained, scorers  # noqa: F401
