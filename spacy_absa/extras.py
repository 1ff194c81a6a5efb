"""Optional dependencies."""

from importlib import import_module
from types import ModuleType


def import_extra(module: str, *, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ImportError(
            f'This needs the {module} package. Install it with: pip install "absa-zh-en[{extra}]"'
        ) from error
