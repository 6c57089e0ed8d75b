"""One module for each kind of segment in `_records.kinds`, with a `plan` that makes its next brief."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from skywave._records.kinds import Kind
from skywave.errors import SkywaveError


def part_of(kind: Kind, name: str) -> Any:
    module = f"{__name__}.{kind}"
    if not (find_spec(module) and hasattr(import_module(module), name)):
        raise SkywaveError(f'The segment kind "{kind}" has no {name}.', f"Define it in _segments/{kind}.py.")
    return getattr(import_module(module), name)
