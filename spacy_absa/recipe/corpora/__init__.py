"""Fetching, reading and splitting the public corpora."""
