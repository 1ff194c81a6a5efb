"""A pipeline as a wheel, through `spacy package`."""

import re
import subprocess
import sys
from pathlib import Path

from packaging.version import InvalidVersion, Version
from spacy.cli.package import package
from spacy.language import Language

from ..errors import InputError
from ..lang.meta import DISTRIBUTION, SHIPPED_NAME
from .export import forgetting_words


def wheel_name(name: str, version: str) -> tuple[str, str]:
    """The pipeline's name without `absa_`, and its wheel's."""
    name = name.lower().replace("-", "_").removeprefix("absa_")
    if not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise InputError(
            f"Expected a name like cars or cars_2, of Latin letters, but got {name!r}."
        )
    if name == SHIPPED_NAME:
        raise InputError(f"A wheel named {name} would replace {DISTRIBUTION}. Choose another name.")
    try:
        return name, f"absa_{name}-{Version(version)}-py3-none-any.whl"
    except InvalidVersion:
        raise InputError(f"Expected a version like 1.0.0, but got {version!r}.") from None


def build_wheel(nlp: Language, name: str, version: str, scratch: Path) -> Path:
    if nlp.lang != "absa":
        raise InputError(f"The pipeline's language is {nlp.lang!r}. Use `spacy package` for it.")
    about = {key: nlp.meta[key] for key in ("description", "author", "email", "url", "license")}
    nlp = forgetting_words(nlp)
    nlp.meta.update(about, name=name, version=str(Version(version)))
    nlp.to_disk(scratch / "pipeline")
    package(scratch / "pipeline", scratch, create_sdist=False)
    (source,) = scratch.glob("absa_*")
    # spaCy would build it in a new environment, which needs the network.
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", str(source)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(
            f"The wheel could not be built:\n{done.stdout[-1000:]}{done.stderr[-2000:]}"
        )
    (wheel,) = (source / "dist").glob("*.whl")
    return wheel
