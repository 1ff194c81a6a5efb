"""Reading text as a browser shows it: `isn&#39;t` as "isn't", and `<br />` as a new line."""

import html
import re

_MARKUP = re.compile(
    r"&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,30});|</?(?:(br|p|div|li)|b|i|em|strong) ?/?>",
    re.IGNORECASE | re.ASCII,
)


def _shown(found: re.Match[str]) -> str:
    """One character, or else the markup as it stands."""
    char = "\n" if found[1] else " " if found[0][0] == "<" else html.unescape(found[0])
    # A plain space would be taken for one that follows a token.
    return char.replace(" ", "\xa0") if len(char) == 1 else found[0]


def shown(text: str) -> str:
    return _MARKUP.sub(_shown, text) if "&" in text or "<" in text else text


def is_space(word: str) -> bool:
    return shown(word).isspace()


def source_offsets(text: str) -> list[int]:
    """Where each character that is shown starts in the text, and then the text's length."""
    offsets, done = list[int](), 0
    for found in _MARKUP.finditer(text):
        if _shown(found) != found[0]:
            offsets += range(done, found.start() + 1)
            done = found.end()
    return [*offsets, *range(done, len(text) + 1)]
