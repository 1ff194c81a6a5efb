"""Users' lists of words."""

from pathlib import Path

import charset_normalizer
import regex

from .scripts import fold


def read_word_list(path: Path) -> list[str]:
    """The first field of each line, folded."""
    # A short list of words cannot tell GB18030 from Big5, so neither is guessed.
    text = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16"]).best()
    if text is None:
        raise ValueError(f"The word list {path} is not in UTF-8 or UTF-16. Save it as UTF-8.")
    return [fold(word) for word in regex.findall(r'(?:^|[\r\n])[\s"]*+([^\s",;]+)', str(text))]
