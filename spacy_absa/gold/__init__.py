"""Labelled texts, whatever their source, and the Docs and Examples made from them."""
