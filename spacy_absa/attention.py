"""Drawing the components' attention over a text."""

from html import escape
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .pipeline.base import LabelledHead


class Html(str):
    """A page that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def draw_attention(nlp: Language, text: str | Doc, path: str | Path | None = None) -> Html:
    """Run the pipeline on a text, or on a Doc from `make_doc`, and draw every attention.

    Each line is shaded against its own largest weight. With a `path`, the page is also saved.
    """
    releases = [n for n in nlp.pipe_names if nlp.get_pipe_meta(n).factory == "release_tensors"]
    doc = nlp(text if isinstance(text, str) else text.copy(), disable=releases)
    parts = ['<!DOCTYPE html><meta charset="utf-8"><title>Attention</title>']
    for name, component in nlp.pipeline:
        if isinstance(component, LabelledHead):
            rows = "".join(_row(doc, *item) for item in component.attention(doc).items())
            parts.append(f'<h3>{escape(name)}</h3><table style="line-height:1.7">{rows}</table>')
    page = Html("\n".join(parts))
    if path is not None:
        Path(path).write_text(page, encoding="utf-8")
    return page


def _row(doc: Doc, name: str, weights: list[float]) -> str:
    peak = max(weights) or 1.0
    tokens = "".join(
        f'<span title="{weight:.3f}" style="background:rgba(255,140,0,{0.8 * weight / peak:.2f})">'
        f"{escape(token.text)}</span>{token.whitespace_}"
        for token, weight in zip(doc, weights, strict=True)
    )
    cell = "text-align:left;vertical-align:top;padding:.2em .6em"
    return (
        f'<tr><th style="{cell}">{escape(name)}</th>'
        f'<td style="{cell};white-space:pre-wrap">{tokens}</td></tr>'
    )
