"""Noticing the eras that the lore counts its years in, and that [calendar] does not name."""

import json
import re
from collections import Counter, defaultdict

from skywave._language.calendar import Calendar
from skywave._lore.page import Page

FEWEST_PAGES = 3
LEAST_SHARE = 0.005
_NAME = r"(?:[A-Z]{2,4}|(?:[A-Z]\.){1,3}[A-Z])"
_COUNT = r"\d{1,3}(?:,\d{3})+|\d{1,6}"
_DATE = re.compile(
    r"(?:^|\(|\b(?i:in|of|since|until|by|from|to|year|circa|around|between|before|after|c\.) )"
    rf"(?:(?P<leading>\d[A-Z]{{1,2}}|[A-Z]{{2}}(?= )) ?(?P<following>{_COUNT})"
    rf"|(?:(?P<first>{_COUNT}) ?[–—-] ?)?(?P<count>{_COUNT}) ?(?P<name>{_NAME}))(?!\w)"
)
_DATE_FIELD = re.compile(r"date|year|born|birth|died|death|founded|formed|built|began|ended")
# Real years need no era, and the rest measure other things.
_NO_ERA = re.compile(r"AD|CE|[AP]M|FM|[HXGSCEPMA]P|DC|CR|[KMGT][BW]|[A-Z]?[SD]T|UTC|GMT|MPH|RPM|USD|[IVX]+")


class CalendarAdvice:
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar
        self._read = 0
        self._pages: Counter[str] = Counter()
        self._highest: defaultdict[str, int] = defaultdict(int)
        self._leading: Counter[str] = Counter()
        self._falling: Counter[str] = Counter()
        self._stated: set[str] = set()

    def add(self, page: Page) -> None:
        self._read += 1
        stated = self._names_in(list(page.years_written.values()))
        fields = [value for name, value in page.infobox if _DATE_FIELD.search(name)]
        prose = [text for section in page.sections for text in section.paragraphs]
        self._pages.update(stated | self._names_in([*fields, *page.categories, *prose]))
        self._stated |= stated

    def _names_in(self, texts: list[str]) -> set[str]:
        names = set()
        for match in (
            match for text in texts for match in _DATE.finditer(self._calendar.without_years(text))
        ):
            if not _NO_ERA.fullmatch(name := (match["leading"] or match["name"]).replace(".", "")):
                count = int((match["following"] or match["count"]).replace(",", ""))
                names.add(name)
                self._highest[name] = max(self._highest[name], count)
                self._leading[name] += 1 if match["leading"] else -1
                if match["first"]:
                    self._falling[name] += 1 if int(match["first"].replace(",", "")) > count else -1
        return names

    def proposals(self) -> list[str]:
        """Each can be pasted at the end of station.toml, in this order."""
        enough = max(FEWEST_PAGES, LEAST_SHARE * self._read)
        names = [name for name, pages in self._pages.most_common() if pages >= enough or name in self._stated]
        # Numbered ages go in their own order, and one that is seldom named still lies between the others.
        ages = {name[1:] for name in names if name[0].isdigit()}
        names = [
            *sorted(name for name in self._pages if name[0].isdigit() and name[1:] in ages),
            *(name for name in names if not name[0].isdigit()),
        ]
        taken = {era.backwards for era in self._calendar.eras}
        proposals = []
        for before, name in zip(["", *names], names, strict=False):
            backwards = self._falling[name] > 0 if self._falling[name] else name.startswith("B")
            lines = [f"[[calendar.eras]]  # years are counted in it (pages: {self._pages[name]:,})"]
            lines += [f"name = {json.dumps(name)}", *["backwards = true"] * backwards]
            lines += ["name_first = true"] * (self._leading[name] > 0 and not name[0].isdigit())
            if name[0].isdigit() and name[1:] == before[1:]:
                lines += [f'starts = "{before} {self._highest[before] + 1}"  # after the last in the lore']
            elif backwards in taken:
                lines = [
                    f"# {line}"
                    for line in (*lines, "starts =  # fill in its year 1, as a year of an era above")
                ]
            taken.add(backwards)
            example = "before the Founding" if backwards else "of the New Age"
            proposals.append("\n".join([*lines, f'# spoken = "{example}"  # otherwise its letters are said']))
        return proposals
