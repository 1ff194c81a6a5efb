"""Drawing texts' aspects and opinions, or the components' attention, for a notebook or a file."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .analysis import answers
from .pipeline import AspectMatrix, CodeswitchEmotion, MWGATAspect
from .pipeline.base import LabelledHead
from .pipeline.release import releasers
from .records import Mark, Record, marks_of, segments

# Blue and orange stay apart without colour vision, and a sign follows each term.
_STYLES = {"positive": ("#cfe3f7", "+"), "negative": ("#fbd5b8", "−"), "neutral": ("#e3e3e3", "○")}


class Html(str):
    """A page that a notebook displays."""

    def _repr_html_(self) -> str:
        return str(self)


def draw_aspects(docs: Doc | Iterable[Doc]) -> Html:
    """Analysed Docs, with their aspects in bold and their opinions underlined, by polarity."""
    return Html("\n".join(map(_drawn, [docs] if isinstance(docs, Doc | str) else docs)))


def _drawn(doc: Doc) -> str:
    if not isinstance(doc, Doc):
        raise TypeError(f"Expected a Doc or several, such as nlp(text), but got {doc!r:.200}.")
    record = answers(doc)
    body = "".join(_marked(*segment) for segment in segments(record["text"], marks_of(record)))
    return f'<div class="tex2jax_ignore" style="line-height:2;white-space:pre-wrap">{body}</div>'


def _marked(text: str, mark: Mark | None) -> str:
    if mark is None:
        return escape(text)
    colour, sign = _STYLES.get(mark.polarity, _STYLES["neutral"])
    tag, sign = ("b", f" {sign}") if mark.is_term else ("u", f"<sup>{sign}</sup>")
    return (
        f'<mark title="{escape(mark.polarity)}" style="background:{colour};color:#111;'
        f'padding:.15em .25em;border-radius:.25em"><{tag}>{escape(text)}</{tag}>{sign}</mark>'
    )


def draw_attention(nlp: Language, text: str | Doc, path: str | Path | None = None) -> Html:
    """Run the pipeline on a text, or on a Doc from `make_doc`, and draw every attention.

    Each line is shaded against its own largest weight. With a `path`, the page is also saved.
    """
    doc = nlp(text if isinstance(text, str) else text.copy(), disable=releasers(nlp))
    parts, record = [_heading()], answers(doc)
    for name, component in nlp.pipeline:
        if isinstance(component, LabelledHead) and (attention := component.attention(doc)):
            rows = "".join(
                _row(doc, row, _verdict(component, row, record), weights)
                for row, weights in attention.items()
            )
            parts.append(f'<h3>{escape(name)}</h3><table style="line-height:1.7">{rows}</table>')
    page = Html("\n".join(parts))
    if path is not None:
        Path(path).write_text(page, encoding="utf-8")
    return page


def _verdict(component: LabelledHead, row: str, record: Record) -> str:
    """What the component decided about the aspect, category or text that a row is for."""
    said: Any = record["sentiment"]
    if isinstance(component, CodeswitchEmotion):
        return ", ".join(record["emotions"]["labels"] if record["emotions"] else ()) or "no emotion"
    if isinstance(component, AspectMatrix):
        said = (record["categories"] or {}).get(row)
    elif isinstance(component, MWGATAspect):
        name = "{text} ({start_char}, {end_char})".format_map
        said = next((each for each in record["aspects"] or () if row.startswith(name(each))), None)
    return f"{said['polarity']}, {said['confidence']:.0%}" if said else "not mentioned"


def _shaded(text: str, strength: float, title: str = "") -> str:
    colour = f"rgba(255,140,0,{0.8 * strength:.2f})"
    return f'<span title="{title}" style="background:{colour}">{escape(text)}</span>'


def _row(doc: Doc, name: str, verdict: str, weights: list[float]) -> str:
    peak = max(weights) or 1.0
    tokens = "".join(
        _shaded(token.text, weight / peak, f"{weight:.3f}") + token.whitespace_
        for token, weight in zip(doc, weights, strict=True)
    )
    cell = "text-align:left;vertical-align:top;padding:.2em .6em"
    return (
        f'<tr><th style="{cell}">{escape(name)}</th><td style="{cell}">{escape(verdict)}</td>'
        f'<td style="{cell};white-space:pre-wrap">{tokens}</td></tr>'
    )


def _heading() -> str:
    scale = " ".join(_shaded(f"\xa0{n}%\xa0", n / 100) for n in (0, 25, 50, 75, 100))
    return (
        '<!DOCTYPE html><meta charset="utf-8"><title>Attention</title>'
        "<h2>Where each component looked</h2>"
        "<p>Each row is one attention, with the component's verdict and its confidence. Where a "
        "layer looked need not be why it decided.</p>"
        f"<p>A word's weight, against the largest in its row: {scale}</p>"
    )
