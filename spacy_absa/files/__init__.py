"""Users' tables and our result files: reading and writing them."""
