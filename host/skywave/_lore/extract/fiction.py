"""Keeping to the fiction: leaving out the pages, sections and sentences that speak from outside it."""

import re

from skywave._language.orders import addresses_a_model
from skywave._language.sentences import first_sentence, sentences, without_asides
from skywave._language.words import any_of
from skywave._lore.extract import outside
from skywave._lore.extract.works import without_credit
from skywave._lore.page import Page, Section
from skywave._station.lore_rules import LoreRules

ABOUT_A_WORK = "a game, book or film"


def reason_to_exclude(page: Page) -> str:
    """Empty for a page that belongs in the lore."""
    if page.origin == "note":
        return ""
    labels = (*page.categories, *page.templates)
    if any(outside.DISAMBIGUATION.search(each) for each in (page.title, page.opening[:100], *labels)):
        return "a disambiguation page"
    if page.origin == "encyclopaedia":
        return ""
    box = re.sub(r"info ?box", "", page.infobox_name).strip(" /")
    if outside.WORK_BOX.fullmatch(box) or (
        not box and outside.WORK_OPENING.search(first_sentence(page.opening)[:120])
    ):
        return ABOUT_A_WORK
    named = (label for label in labels if not label.startswith("nav"))
    if (
        outside.OUTSIDE_BOX.fullmatch(box)
        or outside.NOT_AN_ARTICLE.search(page.title)
        or any(map(outside.OUTSIDE_LABEL.search, named))
    ):
        return "outside the fiction"
    return ""


def inside_sections(page: Page, rules: LoreRules) -> list[Section]:
    kept = []
    fiction = _FictionFilter(page, rules)
    for section in page.sections:
        if not any(map(fiction.drops_heading, section.headings)):
            is_first = section is page.sections[0]
            texts = (fiction.inside(text, is_first and n == 0) for n, text in enumerate(section.paragraphs))
            if paragraphs := tuple(filter(None, texts)):
                kept.append(Section(headings=section.headings, paragraphs=paragraphs))
    return kept


class _FictionFilter:
    def __init__(self, page: Page, rules: LoreRules) -> None:
        self._page = page
        self._keep = {name.casefold() for name in rules.keep_sections}
        self._drop = {name.casefold() for name in rules.drop_sections}
        self._works = re.compile(any_of(page.works))
        self._headings = [outside.OUTSIDE_SECTION.search]
        self._sentences = [outside.OUTSIDE_SENTENCE, re.compile(any_of(rules.drop_phrases), re.IGNORECASE)]
        if page.origin != "note":
            self._headings.append(outside.APPARATUS.match)
            self._sentences.append(outside.ABOUT_THE_PAGE)
        if page.origin == "fan wiki":
            self._headings.append(outside.FAN_SECTION.search)
            self._sentences.append(outside.FAN_SENTENCE)

    def drops_heading(self, heading: str) -> bool:
        if heading.casefold() in self._keep:
            return False
        return heading.casefold() in self._drop or any(matches(heading) for matches in self._headings)

    def inside(self, paragraph: str, is_opening: bool) -> str:
        kept = []
        for number, sentence in enumerate(sentences(paragraph)):
            defines = is_opening and number == 0 and self._page.origin != "note"
            if defines:  # Its brackets hold spellings and dates, which nobody would say aloud.
                sentence = without_credit(without_asides(sentence), self._page.works)
            if addresses_a_model(sentence):
                break  # The orders themselves come next.
            if self._works.search(sentence):
                if not defines:
                    break  # What follows "In the sequel, ..." is about the sequel too.
            elif not any(pattern.search(sentence) for pattern in self._sentences):
                kept.append(sentence)
        return " ".join(kept)
