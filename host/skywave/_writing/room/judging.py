"""From a model's items to a pack's entries. Each is judged alone, so a bad one loses only itself."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from skywave._language.mentions import mentions
from skywave._language.sentences import capitalised, one_line
from skywave._language.times import WEEKDAYS
from skywave._language.words import any_of
from skywave._station.dj import Dj
from skywave._writing.checks.repair import repair
from skywave._writing.room.checks import AS_LIVING, ItemChecks
from skywave._writing.room.filing import as_file, model_of
from skywave._writing.room.likeness import Likeness, texts_in
from skywave._writing.room.minutes import Assignment, Refused
from skywave._writing.room.reading import Note, Reading, plain_title
from skywave._writing.room.tables import Item, Part

_REAL_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)})\b")
# A recap says an act again, and a meaning is the page's own.
_MAY_REPEAT = re.compile(r"recap\d|like|job|wordings|meaning|money")
_FROM_THE_PAGES = ("word", "money")


class _Unfit(Exception):
    """Its arguments are the text and the reason."""


class Judge:
    """For the items of one call. Those that pass are added to `likeness`."""

    def __init__(
        self,
        assignment: Assignment,
        dj: Dj,
        reading: Reading,
        notes: Sequence[Note],
        checks: ItemChecks,
        likeness: Likeness,
        has_weekdays: bool,
    ) -> None:
        self._assignment = assignment
        self._table = assignment.table
        self._dj = dj
        self._reading = reading
        self._notes = notes
        self._checks = checks
        self._likeness = likeness
        self._has_weekdays = has_weekdays
        self.refused: list[Refused] = []

    def entries(self, items: Iterable[Item]) -> list[dict[str, Any]]:
        passed: list[dict[str, Any]] = []
        for item in items:
            try:
                passed.append(self._entry(self._mended(item)))
            except _Unfit as unfit:
                self._refuse(unfit)
                continue
            for text in texts_in(passed[-1]):
                self._likeness.add(text)
        return passed[:1] if self._table.name == "money" else passed

    def _mended(self, item: Item) -> Item:
        mended: Item = {}
        within = Likeness()
        for name, part in self._table.parts.items():
            value = item.get(name)
            own_name = mended.get("name", "")
            if name == "date":
                mended[name] = one_line(str(value))
            elif part.many:
                texts = self._those_fit(value if isinstance(value, list) else [value], name, own_name, within)
                if len(texts) < (0 if part.is_optional else min(2, part.many)):
                    raise _Unfit(own_name, f"too few {name}")
                mended |= {name: texts} if texts else {}
            elif part.is_optional:
                mended |= dict.fromkeys([name], "".join(self._those_fit([value], name, own_name, within)))
            else:
                mended[name] = self._fit(value, name, own_name, within)
        return {name: value for name, value in mended.items() if value}

    def _those_fit(self, values: Iterable[object], name: str, own_name: str, within: Likeness) -> list[str]:
        texts = []
        for value in filter(None, values):
            try:
                texts.append(self._fit(value, name, own_name, within))
            except _Unfit as unfit:
                self._refuse(unfit)
        return texts

    def _fit(self, value: object, name: str, own_name: str, within: Likeness) -> str:
        part = self._table.parts[name]
        if not isinstance(value, str) or not value.strip():
            raise _Unfit("", f"no {name.rstrip('123')}")
        text = self._dj.calendar.with_own_weekdays(_speakable(value, part))
        if part.one_of:
            if text.lower() not in part.one_of:
                raise _Unfit(value, "not one of the choices")
            return text.lower()
        if name in ("title", "topic", "job"):
            text = self._checks.in_lower_case(text)
        least, most = part.words
        may_repeat = bool(_MAY_REPEAT.fullmatch(name))
        if re.search(r"\{[^{}]*\}|<[\w ]+>", value):
            raise _Unfit(value, "a blank left to fill")
        faults = self._checks.faults(text, text if part.is_new_name else own_name, part.is_phrase)
        # The dead may still give a holiday or a story its name.
        is_a_heading = name in ("title", "topic") or (self._table.name, name) == ("holidays", "name")
        if fault := next((each for each in faults if not (is_a_heading and each == AS_LIVING)), None):
            raise _Unfit(value, fault)
        if not max(1, least * 0.4) <= len(text.split()) <= most * 1.6 + 2:
            raise _Unfit(value, "too short" if len(text.split()) < least else "too long")
        if text.casefold().startswith(part.what.casefold().replace('"', "'") + ",") or text == part.what:
            raise _Unfit(value, "echo of the prompt")
        if name in _FROM_THE_PAGES and not (
            mentions(self._checks.quoted, text) or self._reading.speaks_of(text)
        ):
            raise _Unfit(value, "not in the pages")
        if (self._table.name, name) in (("townspeople", "name"), ("glossary", "word")) and self._is_cast(
            text
        ):
            raise _Unfit(value, "a name from the lore")
        if not may_repeat:
            if self._likeness.has(text) or within.has(text):
                raise _Unfit(value, "near-duplicate")
            within.add(text)
        return text

    def _is_cast(self, name: str) -> bool:
        pages = [self._reading.pages[title] for title in self._reading.titles.named_in(name)]
        if self._table.name == "glossary":
            return any(page.kind in ("person", "place") and plain_title(page.title) == name for page in pages)
        is_quoted = mentions(self._checks.quoted, name, exactly=True)
        return is_quoted or any(" " in page.title and page.kind == "person" for page in pages)

    def _entry(self, item: Item) -> dict[str, Any]:
        said = " . ".join(texts_in(item))
        named = self._reading.titles.named_in(said)
        marked = {name: self._marked(value, self._table.parts[name], named) for name, value in item.items()}
        body = self._table.entry(marked)
        entry = body if self._table.name == "money" else {**self._limits(named), **body}
        try:
            model_of(self._table).model_validate(as_file(self._table, [entry]), context=self._dj.calendar)
        except ValidationError:
            raise _Unfit(said, "does not fit the pack's format") from None
        return entry

    def _marked(self, value: Any, part: Part, named: Sequence[str]) -> Any:
        """With the world's own weekdays, and a star on a name that a retelling must keep."""
        if isinstance(value, list):
            return [self._marked(each, part, named) for each in value]
        if part.is_phrase or self._table.is_the_djs or self._table.name in ("calls", "skies"):
            return value
        if self._has_weekdays and len(set(_REAL_WEEKDAY.findall(value))) == 1:
            value = _REAL_WEEKDAY.sub("{weekday}", value)
        return re.sub(any_of(map(plain_title, named)), r"*\g<0>*", value, count=1)

    def _limits(self, named: Sequence[str]) -> dict[str, Any]:
        """It is one year's present, so it holds for no other. Nothing from a later page is in it."""
        dj, lead = self._dj, self._notes[0].page
        shown = [note.page.title for note in self._notes]
        limits: dict[str, Any] = {"sources": named or shown[:1]}
        if lead.title not in named and named:
            limits["sources"] = [*named, lead.title]
        if self._table.is_the_djs:
            limits["dj"] = dj.id
        if dj.year is not None:
            limits |= {"since": dj.year, "until": dj.year}
        else:
            pages = [self._reading.pages[title] for title in (*shown, *named)]
            years = [note.year for note in self._notes] + [page.year for page in pages]
            years += [page.until + 1 for page in pages if page.until is not None]
            limits["since"] = max((year for year in years if year is not None), default=None)
        for key in ("since", "until"):
            if limits.get(key) is not None:
                limits[key] = dj.calendar.as_typed(limits[key])
        limits["region"] = dj.region or lead.region
        limits["when"] = [occasion] if (occasion := self._assignment.occasion) else None
        return {key: value for key, value in limits.items() if value is not None}

    def _refuse(self, unfit: _Unfit) -> None:
        text, reason = unfit.args
        self.refused.append(Refused(text=_storable(text), reason=reason))


def _storable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no file can hold."""
    return text.encode(errors="ignore").decode()


def _speakable(value: str, part: Part) -> str:
    """Without markup, and without the marks that the pack's grammar would act on."""
    text = one_line(_storable(value))[:3000]
    text = re.sub(r"\[([^\[\]|]*)\|[^\[\]]*\]", r"\1", text)
    text = re.sub(r"(?<=[\w,] )\[+([^\[\]]*)\]+", r"\1", text)
    text = repair(f"{text.rstrip('.')}." if part.is_phrase or text[-1:].isalnum() else text)
    text = one_line(re.sub(r"[\[\]{}|*<>\\]", " ", text))
    return text.rstrip(".") if part.is_phrase else capitalised(text)
