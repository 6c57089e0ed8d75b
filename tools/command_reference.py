"""Writes docs/commands.md from the commands' own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from skywave._cli.app import build_app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
HEAD = """# Commands

Generated from `--help` by `make docs`.

Commands run in a station folder. `--json` prints JSON Lines on standard output; progress goes to standard
error. The exit status is 0 when done, 2 for bad input, 130 when interrupted and 1 for anything else. A time
without an offset is station time.
"""


def _sections(command: Any, parent: Any) -> Iterator[str]:
    context = command.context_class(command, parent, info_name=command.name, terminal_width=100)
    if children := getattr(command, "commands", None):
        for name in sorted(children):
            yield from _sections(children[name], context)
    else:
        yield f"\n## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"


def reference() -> str:
    return HEAD + "".join(_sections(typer.main.get_command(build_app()), None))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
