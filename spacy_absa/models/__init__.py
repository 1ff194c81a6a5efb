"""Registered thinc architectures, which turn Docs into tensors for the layers."""

from . import encoder, heads  # noqa: F401
