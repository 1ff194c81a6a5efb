"""A report as one HTML page, with nothing to fetch."""

import base64
import hashlib
from pathlib import Path

import jinja2
from markupsafe import Markup

from .build import Report
from .page_data import page_data, readable_texts
from .words import TEMPLATES, fixed, percent

# In the order that they run. Together they are one script.
_SCRIPTS = "data words shares rises figures summary rankings chart reviews compare main"


def write_page(report: Report, path: Path) -> None:
    folder = Path(__file__).parent / "script"
    parts = ((folder / f"{name}.js").read_text("utf-8") for name in _SCRIPTS.split())
    script = "\n".join(['"use strict";', *parts])
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": percent, "fixed": fixed}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    kept = readable_texts(report)
    html = environment.get_template("report.html").render(
        report=report,
        figures=report.figures,
        say=report.say,
        kept=len(kept),
        data=page_data(report, kept),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    path.write_bytes(html.encode())
