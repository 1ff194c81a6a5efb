"""A report's wording, in one language."""

import datetime
import math
from pathlib import Path
from typing import Any, Literal

import srsly

Lang = Literal["en", "zh"]

TEMPLATES = Path(__file__).parent / "templates"


def fixed(value: float, digits: int) -> str:
    """Rounded as the page's script rounds it."""
    return f"{math.floor(value * 10**digits + 0.5) / 10**digits:.{digits}f}"


def percent(value: float) -> str:
    """With no more digits than matter, and never rounded to none or all."""
    if 0 < value < 0.001:
        return "<0.1%"
    if 0 < value < 0.095 or 0.99 < value < 1:
        return f"{fixed(100 * min(value, 0.999), 1)}%"
    return f"{fixed(100 * value, 0)}%"


class Words:
    def __init__(self, lang: Lang) -> None:
        self.lang = lang
        self.phrases: dict[str, str] = {
            key: said[lang] for key, said in srsly.read_yaml(TEMPLATES / "words.yml").items()
        }

    def __call__(self, key: str, /, **values: Any) -> str:
        """Whole numbers get commas. A phrase may have another form for an `n` of 1."""
        phrase = self.phrases.get(f"{key}_one" if values.get("n") == 1 else key, self.phrases[key])
        return phrase.format_map({k: f"{v:,}" if type(v) is int else v for k, v in values.items()})

    def date(self, form: str, day: datetime.date) -> str:
        month, quarter = self.phrases["months"].split()[day.month - 1], (day.month + 2) // 3
        return self(f"date_{form}", year=str(day.year), month=month, day=day.day, quarter=quarter)
