"""The [calendar] table of station.toml, and years as the owner writes them."""

from collections import Counter
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from skywave._language.calendar import REAL, Calendar
from skywave._language.eras import YEAR, Era, spelling_key
from skywave._station.reading import Section

MOST_NAMES = 60


def calendar_of(info: ValidationInfo) -> Calendar:
    """A file that may hold years is read with the station's calendar as its context."""
    return info.context if isinstance(info.context, Calendar) else REAL


def _year(value: object, info: ValidationInfo) -> int:
    try:
        return calendar_of(info).read_year(str(value))
    except ValueError as error:
        raise ValueError(f"it cannot be {value!r:.60}. {error}") from None


def _listed(value: Any) -> Any:
    return [name for name in value.split(",") if name.strip()] if isinstance(value, str) else value


Year = Annotated[int, BeforeValidator(_year)]
_Name = Annotated[str, Field(min_length=1, max_length=60)]
_Names = Annotated[tuple[_Name, ...], BeforeValidator(_listed)]


class EraSettings(Section):
    name: _Name
    also: _Names = ()
    spoken: str = Field("", max_length=100)
    backwards: bool = False
    starts: int | str | None = None
    """Its year 1, as a number or as a year of an era that is listed before it."""
    name_first: bool | None = None
    """By default, only a name that starts with a digit comes before its number."""
    on_air: bool = True
    """False for a second way of counting the same years, which is only read."""

    @model_validator(mode="after")
    def _can_be_found(self) -> Self:
        for name in (self.name, *self.also):
            if not any(character.isalpha() for character in name):
                raise ValueError(f'"{name}" cannot be told from a number. Give the era a name with a letter.')
        if {"{", "}"} & set(self.spoken.replace(YEAR, "", 1)):
            raise ValueError(f'"spoken" may hold {YEAR} once, and no other placeholder.')
        return self

    def after(self, earlier: tuple[Era, ...]) -> Era:
        step = -1 if self.backwards else 1
        try:
            first = step if self.starts is None else Calendar(eras=earlier).read_year(str(self.starts))
        except ValueError:
            raise ValueError(
                f'{self.name} cannot start in "{self.starts}". '
                "Give a number, or a year of an era that is listed before it."
            ) from None
        name_first = self.name[0].isdigit() if self.name_first is None else self.name_first
        return Era(self.name, self.also, self.spoken, self.backwards, first - step, name_first, self.on_air)


class CalendarSettings(Section):
    months: _Names = ()
    weekdays: _Names = ()
    eras: tuple[EraSettings, ...] = Field((), max_length=MOST_NAMES)

    @field_validator("months", "weekdays")
    @classmethod
    def _each_once(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(names) == 1 or len(names) > MOST_NAMES:
            raise ValueError(f'list from 2 to {MOST_NAMES} names, as in ["Thaw", "Seedtime", "Harvest"].')
        for name in names:
            if set(name) & set("{}[]|*") or not spelling_key(name):
                raise ValueError(f'"{name}" cannot be said. Use plain words.')
            if Counter(map(spelling_key, names))[spelling_key(name)] > 1:
                raise ValueError(f'"{name}" is listed twice. Remove one.')
        return names

    @field_validator("eras", mode="before")
    @classmethod
    def _is_a_list(cls, eras: Any) -> Any:
        if not isinstance(eras, list | tuple):
            raise ValueError('give each era a heading of its own, [[calendar.eras]], and a line: name = "AE"')
        return [{"name": era} if isinstance(era, str) else era for era in eras]

    @field_validator("eras")
    @classmethod
    def _in_one_order(cls, listed: tuple[EraSettings, ...]) -> tuple[EraSettings, ...]:
        eras = _eras(listed)
        for number, era in enumerate(eras):
            for other in eras[:number]:
                if shared := {*map(spelling_key, era.spellings)} & {*map(spelling_key, other.spellings)}:
                    name = next(name for name in era.spellings if spelling_key(name) in shared)
                    raise ValueError(f'"{name}" is a name of two eras. Remove it from one.')
                if (era.zero, era.backwards) == (other.zero, other.backwards) and era.on_air and other.on_air:
                    raise ValueError(
                        f"{other.name} and {era.name} start in the same year. If {era.name} follows, give it "
                        f'a line such as starts = "{other.written(434)}". If one counts down to the other, '
                        'give that one backwards = true. If they are one era, list a name under "also".'
                    )
        return listed

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.months, self.weekdays, _eras(self.eras))


def _eras(listed: tuple[EraSettings, ...]) -> tuple[Era, ...]:
    eras: tuple[Era, ...] = ()
    for each in listed:
        eras += (each.after(eras),)
    return eras
