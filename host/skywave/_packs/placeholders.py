"""Checking that every placeholder in a file stands for something."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from skywave._packs.plots import ROLES, role_of
from skywave._packs.wordings import Wordings, names_in
from skywave._packs.world_file import CALL_PLACEHOLDERS, SETTING_PLACEHOLDERS, WorldFile
from skywave._records.kinds import KINDS
from skywave._support.suggest import suggest
from skywave.errors import InputError

# Said as they are written, or checked by `check_wordings`.
_PLAIN_FIELDS = (
    *("id", "name", "short", "job", "spoken", "region", "changes", "sources", "dj", "keywords", "sky"),
    *("places", "factions", "threats", "ruins", "creatures", "things"),
    *("glossary", "examples", "tone", "stakes", "phrases", "frames"),
)
_SEE_THE_PLAIN_PACK = "The plain pack has every list: see docs/packs.md."
_EXTRA = {"pitches": ("sponsor",), "slogans": ("sponsor",), "turns": CALL_PLACEHOLDERS}


def templates_in(value: object, field: str = "") -> Iterator[tuple[str, str]]:
    """Each text that holds a placeholder, after the name of its field."""
    if isinstance(value, str):
        if "{" in value:
            yield field, value
    elif isinstance(value, BaseModel):
        for name, child in value:
            if name not in _PLAIN_FIELDS:
                yield from templates_in(child, name)
    elif isinstance(value, tuple | dict):
        for child in value.values() if isinstance(value, dict) else value:
            yield from templates_in(child, field)


def check_placeholders(path: Path, file: BaseModel | tuple[BaseModel, ...], words: Collection[str]) -> None:
    for field, text in templates_in(file):
        # A word that could hold another list could also hold itself.
        lists = () if field == "words" else words
        _check(path, text, [*ROLES, *SETTING_PLACEHOLDERS, *lists, *_EXTRA.get(field, ())])


def check_wordings(path: Path, file: WorldFile, world: WorldFile, complete: Sequence[WorldFile]) -> None:
    """`complete` are packs with every list that Skywave asks for, and so show which values each is given."""
    for table in ("phrases", "frames"):
        own: Wordings = getattr(file, table)
        lists: Wordings = getattr(world, table)
        if not own:
            continue
        models: list[Wordings] = [getattr(pack, table) for pack in complete]
        called = {each for texts in lists.values() for text in texts for each in names_in(text)}
        heard = {*called, *(name for model in models for name in model)}
        reports = tuple(f"{report.name}." for report in world.reports)
        for name, texts in own.items():
            is_made_up = name.startswith(reports) if table == "phrases" else _frames_a_kind(name)
            if name not in heard and not is_made_up:
                hint = suggest(name, heard, _SEE_THE_PLAIN_PACK)
                raise InputError(f'{path}: nothing uses the {table} "{name}".', hint)
            # A frame that lacks a value is passed over, so any frame may ask for any.
            given = [
                texts for model in models for key, texts in model.items() if key == name or table == "frames"
            ]
            values = {each for texts in given for text in texts for each in names_in(text) if "." not in each}
            general = [*ROLES, *SETTING_PLACEHOLDERS, *world.words] if table == "phrases" else []
            for text in texts:
                _check(path, text, [*values, *general, *lists])


def _frames_a_kind(name: str) -> bool:
    """Any form of a kind may have its own frames, whether or not a pack gives it any."""
    return name.partition(".")[0] in (*KINDS, "any", "loss", "danger")


def _check(path: Path, text: str, known: Sequence[str]) -> None:
    for placeholder in sorted(names_in(text)):
        if role_of(placeholder) not in known and placeholder not in known:
            raise InputError(
                f'{path}: there is no placeholder {{{placeholder}}} for "{text:.50}".',
                suggest(placeholder, known, suggest("", sorted(each for each in known if "." not in each))),
            )
