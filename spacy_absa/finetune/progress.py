"""A progress bar for training. Any `spacy.blank` imports every logger, so this stands alone."""

import sys
from collections.abc import Callable
from typing import IO, Any

from spacy.language import Language
from tqdm import tqdm


def create_progress_logger() -> Callable[..., Any]:
    def set_up(nlp: Language, *_: IO[str]) -> tuple[Callable[[Any], None], Callable[[], None]]:
        total, seconds = nlp.config["training"]["max_steps"] + 1, 0.2 if sys.stderr.isatty() else 30
        bar = tqdm(desc="Training", total=total, unit=" steps", mininterval=seconds)

        def log_step(info: Any) -> None:
            if info:
                bar.set_postfix_str(f"held-out score {info['score']:.2f}", refresh=False)
            bar.update()

        return log_step, bar.close

    return set_up
