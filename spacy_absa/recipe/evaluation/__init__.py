"""Scoring a pipeline on each corpus, for the model card."""
