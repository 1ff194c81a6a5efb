"""What `spacy train` needs beyond the components: data, scorers and the pretrained encoder."""

from . import pool, pretrained, scorers  # noqa: F401
