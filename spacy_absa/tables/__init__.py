"""Reading and writing users' tables. Nothing here imports spaCy until a text is analysed."""
