"""Errors that users can put right."""

import csv
import zlib
from importlib import import_module
from types import ModuleType
from zipfile import BadZipFile

# What a parser, or a reader that trusts its file, raises on a bad one.
MALFORMED = (
    *(ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError),
    *(SyntaxError, csv.Error, BadZipFile, zlib.error),
)


class InputError(ValueError):
    """Something that the user can put right. The message says how."""


def import_extra(module: str, *, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(
            f'This needs the {module} package. Install it with: pip install "absa-zh-en[{extra}]"'
        ) from error
