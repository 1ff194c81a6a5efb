"""Reproducing the four papers' experiments."""
