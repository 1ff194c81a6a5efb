"""Reading and writing users' tables. Only `frames` and `spark` import spaCy at once."""
