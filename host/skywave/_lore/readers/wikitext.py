"""An article's wikitext as a page of plain prose, with its categories and infobox."""

import html
import re
import unicodedata
from collections.abc import Callable

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, Heading, HTMLEntity, Tag, Template, Text, Wikilink
from mwparserfromhell.parser import ParserError
from mwparserfromhell.wikicode import Wikicode

from skywave._language.names import without_qualifier
from skywave._language.sentences import is_finished, sentences
from skywave._lore.extract.fiction import OUTSIDE_LABEL
from skywave._lore.extract.works import WORK_FIELDS, cited_works
from skywave._lore.page import MAX_INFOBOX_VALUE, Page, SectionBuilder
from skywave._lore.readers.dump import MAX_PAGE_CHARACTERS, Article
from skywave._lore.readers.markup import check_nesting, strip_blocks, tidy
from skywave._lore.readers.templates import CONTENT_FIELDS, GAP, WRAPPER, template_words

_HEADING = re.compile(r"(={1,6})(.{1,300}?)={1,9}$")
_LIST_MARK = re.compile(r"[*#:;]+\s*")
_OTHER_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_BOX_NAME = re.compile(r"info ?box|box$")
_NOT_A_BOX = re.compile(
    r"cit|nav|quot|[amt]mbox|mbox|notice|sidebar|multiple|about|for$|image|map|succession|side box"
)
_NOT_A_FACT = re.compile(r"image|caption|icon|logo|map|flag|file|size|alt$|footer|signature|website|url")
_BANNER_FIELDS = ("date", "reason", "talk", "section", "small", "text")
# Shorter list items are names and links, not statements.
MIN_LIST_ITEM_WORDS = 6


def parse_article(article: Article, key: str, fingerprint: str, warn: Callable[[str], None]) -> Page | None:
    """None for a redirect, and, with a warning, for a page that is past the limits."""
    try:
        if article.too_long:
            raise ValueError(f"it is over {MAX_PAGE_CHARACTERS:,} characters long")
        return _parse(article, key, fingerprint) if article.text.strip() else None
    except (ValueError, RecursionError, ParserError) as error:
        warn(f'The page "{article.title}" is left out: {error}.')
        return None


def _parse(article: Article, key: str, fingerprint: str) -> Page:
    source = strip_blocks(unicodedata.normalize("NFC", article.text))
    check_nesting(source)
    code = mwparserfromhell.parse(source, skip_style_tags=True)
    words = _Words(article)
    text = words.of(code)
    from_fans = not article.wiki.name.lower().startswith(("wikipedia", "wikipédia"))
    box = _infobox(code.filter_templates(recursive=False), from_fans)
    fields = words.fields(box) if box else ()
    listed_works = [value for name, value in fields if WORK_FIELDS.fullmatch(name)]
    return Page(
        key=key,
        fingerprint=fingerprint,
        title=article.title,
        sections=_sections(text).sections(),
        origin="fan wiki" if from_fans else "encyclopaedia",
        categories=tuple(dict.fromkeys(words.categories)),
        templates=tuple(dict.fromkeys(words.banners))[:50],
        infobox_name=_name(box) if box else "",
        infobox=fields,
        works=cited_works(text, listed_works, article.wiki.name) if from_fans else (),
    )


def _name(template: Template) -> str:
    return " ".join(str(template.name).replace("_", " ").lower().split()).removeprefix("template:")[:60]


def _infobox(templates: list[Template], from_fans: bool) -> Template | None:
    """Fan wikis often call theirs just {{Character}}, so the first with several named fields will do."""
    candidates = [
        each for each in templates if not (_NOT_A_BOX.match(_name(each)) or WRAPPER.match(_name(each)))
    ]
    named = (each for each in candidates if _BOX_NAME.search(_name(each)))
    filled = (each for each in candidates[:5] if from_fans and _count_fields(each) >= 2)
    return next(named, None) or next(filled, None)


def _count_fields(template: Template) -> int:
    return sum(field.showkey and str(field.name).strip() not in _BANNER_FIELDS for field in template.params)


class _Words:
    """Wikitext without its templates and links. Quote marks, headings and list marks remain."""

    def __init__(self, article: Article) -> None:
        self._article = article
        self.categories: list[str] = []
        self.banners: list[str] = []
        self._past_opening = False

    def of(self, code: Wikicode) -> str:
        return "".join(self._node(node) for node in code.nodes)

    def fields(self, box: Template) -> tuple[tuple[str, str], ...]:
        found = []
        for field in box.params:
            name = re.sub(r"[\s_-]+", " ", str(field.name).strip().lower())
            if field.showkey and not _NOT_A_FACT.search(name):
                # {{SM2}} as a value is a wiki's shorthand, which a rule may want to match.
                bare = re.sub(r"\{\{([A-Z][A-Z0-9]{1,7})\}\}", r"\1", str(field.value))
                text = self.of(mwparserfromhell.parse(bare, skip_style_tags=True)).replace(GAP, " ")
                lines = (
                    tidy(_LIST_MARK.sub("", line, 1) if _LIST_MARK.match(line) else line)
                    for line in re.split(r"[\n\v]", text)
                )
                if value := ", ".join(filter(None, (line.strip(", ") for line in lines))):
                    found.append((name, value[:MAX_INFOBOX_VALUE]))
        return tuple(found)

    def _node(self, node: object) -> str:
        if isinstance(node, Text | HTMLEntity):
            return str(node)
        if isinstance(node, Heading):
            self._past_opening = True
            return f"{'=' * node.level}{self.of(node.title).replace(GAP, '')}{'=' * node.level}"
        if isinstance(node, Tag):
            return str(node) if _LIST_MARK.fullmatch(str(node)) else ""
        if isinstance(node, Wikilink):
            return self._link(node)
        if isinstance(node, ExternalLink):
            return self.of(node.title) if node.title else "" if node.brackets else GAP
        if isinstance(node, Template):
            return self._template(node)
        return ""

    def _template(self, template: Template) -> str:
        name = _name(template)
        if name.startswith("formatnum:"):
            return name.partition(":")[2]
        if OUTSIDE_LABEL.search(name) and self._past_opening:
            # Further down, a {{Cut content}} banner speaks only for the rest of its section.
            return "\n======Out of universe======\n"
        self.banners.append(name)
        fields = {str(each.name).strip().lower(): each.value for each in template.params}
        if WRAPPER.match(name):
            # A title or a height may come before or after the content, and is shorter.
            contents = (
                value for field, value in fields.items() if field.isdigit() or field in CONTENT_FIELDS
            )
            content = max(contents, key=lambda value: len(str(value)), default=None)
            return f"\n\n{self.of(content)}\n\n" if content else ""
        arguments: list[str] = []
        while (value := fields.get(str(len(arguments) + 1))) is not None:
            arguments.append(" ".join(self.of(value).split()))
        options = {field: str(value).strip() for field, value in fields.items() if field in ("adj", "sp")}
        return template_words(name, arguments, self._article.title, options)

    def _link(self, link: Wikilink) -> str:
        target = html.unescape(self.of(link.title)).replace("_", " ").strip()
        prefix, colon, rest = target.partition(":")
        namespace, wiki = prefix.strip().lower(), self._article.wiki
        if colon and namespace in ("category", wiki.category_prefix):
            self.categories.append(" ".join(rest.split()))
            return ""
        if colon and namespace in ("file", "image", "media", wiki.file_prefix):
            return ""
        if link.text and (label := self.of(link.text).strip()):
            return label
        if link.text is not None:  # [[Mill (place)|]] is shown as Mill.
            target = without_qualifier(target)
        if colon and _OTHER_LANGUAGE.fullmatch(prefix):
            return ""
        is_elsewhere = colon and namespace in ("", "wikipedia", "wikt", "w")
        return (target.rpartition(":")[2] if is_elsewhere else target).partition("#")[0]


def _sections(text: str) -> SectionBuilder:
    builder = SectionBuilder()
    lines: list[str] = []
    for line in [*text.split("\n"), ""]:
        line = line.strip()
        heading, item = _HEADING.match(line), _LIST_MARK.match(line)
        if not (heading or item) and line.strip(f"{GAP} -"):
            lines.append(line)
            continue
        builder.paragraph(_prose(" ".join(lines)))
        lines = []
        if heading:
            builder.heading(len(heading[1]), tidy(heading[2]))
        elif item and not re.match(r":+\s*''", line):  # An indented line in italics is a note to the reader.
            words = tidy(line[item.end() :]).rstrip(",;")
            if len(words.split()) >= MIN_LIST_ITEM_WORDS:
                builder.paragraph(_prose(words if re.search(r"[.!?:]\W*$", words) else f"{words}."))
    return builder


def _prose(paragraph: str) -> str:
    """Only whole sentences: not captions, lead-ins to a table, or those with words missing."""
    whole = (each for each in sentences(tidy(paragraph)) if GAP not in each and "|" not in each)
    return " ".join(filter(_is_statement, whole))


def _is_statement(text: str) -> bool:
    """Whether it ends as a sentence does, or reads like one whose full stop was forgotten."""
    if is_finished(text):
        return True
    return text[-1:].isalnum() and sum(word.islower() for word in text.split()) >= MIN_LIST_ITEM_WORDS
