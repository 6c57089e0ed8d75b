"""One module for each kind of segment in `_records.kinds`.

The module `news` has the class `NewsBrief`, and a `plan` that makes the next one or has nothing to say.
"""

from functools import cache, reduce
from importlib import import_module
from importlib.util import find_spec
from operator import or_
from typing import Annotated, Any

from pydantic import Field, RootModel

from skywave._records.brief import Brief
from skywave._records.kinds import KINDS, Kind
from skywave.errors import SkywaveError


def part_of(kind: Kind, name: str) -> Any:
    module = f"{__name__}.{kind}"
    if not (find_spec(module) and hasattr(import_module(module), name)):
        raise SkywaveError(f'The segment kind "{kind}" has no {name}.', f"Define it in _segments/{kind}.py.")
    return getattr(import_module(module), name)


def brief_class(kind: Kind) -> type[Brief]:
    found: type[Brief] = part_of(kind, f"{kind.title().replace('_', '')}Brief")
    return found


@cache
def any_brief() -> type[RootModel[Brief]]:
    """Reads a stored brief as the class that its `kind` names."""
    union: Any = Annotated[reduce(or_, map(brief_class, KINDS)), Field(discriminator="kind")]
    return RootModel[union]
