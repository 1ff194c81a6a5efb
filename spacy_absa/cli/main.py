"""The `absa` command. It imports spaCy and torch only once there is work for them."""

from collections.abc import Callable

import typer

from . import analyze, export, finetune, labels, package, report
from .common import friendly

app = typer.Typer(
    help="Find out what reviews say about each thing they mention, in Chinese and English.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
PANELS: dict[str, list[Callable[..., None]]] = {
    "Reviews": [analyze.analyze, report.report, export.export],
    "Your own labels": [finetune.finetune, labels.evaluate, package.package, labels.convert],
}
for panel, commands in PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(friendly(command))


def main() -> None:
    app(prog_name="absa", windows_expand_args=False)


if __name__ == "__main__":
    main()
