"""Registered thinc architectures, which turn Docs into tensors for the layers."""

from . import architectures, elmo, encoder, pairs, vectors  # noqa: F401
