"""MediaWiki exports for tests, and a fan wiki about two invented games, set in 2204 and 2240."""

from pathlib import Path
from xml.sax.saxutils import escape

NAMESPACES = {"Talk": 1, "Template": 10, "Category": 14}


def page_xml(title, *revisions):
    """Each revision is a text, or a (timestamp, text) pair."""
    stamped = [each if isinstance(each, tuple) else ("2020-01-01T00:00:00Z", each) for each in revisions]
    body = "".join(
        f'<revision><timestamp>{stamp}</timestamp><text xml:space="preserve">{escape(text)}</text></revision>'
        for stamp, text in stamped
    )
    namespace = NAMESPACES.get(title.partition(":")[0], 0)
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{body}</page>\n"


def export(pages, site="Tidewrack Wiki"):
    """`pages` is a dict of titles and texts, or XML from page_xml."""
    body = pages if isinstance(pages, str) else "".join(page_xml(*page) for page in pages.items())
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">\n'
        f"<siteinfo><sitename>{site}</sitename></siteinfo>\n{body}</mediawiki>\n"
    )


def game_wiki():
    text = Path(__file__).with_name("game_wiki.txt").read_text(encoding="utf-8")
    return dict(entry.split("\n", 1) for entry in text.split("@@ ")[1:])
