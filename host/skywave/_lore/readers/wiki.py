"""A wiki's dump as entries for the index."""

from collections.abc import Callable, Generator
from functools import partial

from skywave._lore.page import READING_VERSION, WIKI_KEY, UnparsedPage, digest
from skywave._lore.readers.dump import read_articles
from skywave._lore.readers.sources import Source
from skywave._lore.readers.streams import DamagedError
from skywave._lore.readers.wikitext import parse_article
from skywave._support.progress import Advance
from skywave.errors import InputError


def read_wiki(
    source: Source, advance: Advance, warn: Callable[[str], None]
) -> Generator[UnparsedPage, None, bool]:
    """Returns whether the dump was read to its end."""
    done, last_title = 0, ""
    try:
        with source.path.open("rb") as file:
            for article in read_articles(file):
                # Not by file name, so that next month's dump replaces this month's pages.
                key = f"{WIKI_KEY}{article.wiki.name}:{article.title}"
                fingerprint = digest(READING_VERSION, article.text)
                parse = partial(parse_article, article, key, fingerprint, warn)
                redirect = (article.title, f"{WIKI_KEY}{article.wiki.name}:{article.redirect}")
                yield UnparsedPage(key, fingerprint, parse, redirect if article.redirect else None)
                position, last_title = max(done, file.tell()), article.title
                advance(position - done)
                done = position
    except OSError as error:
        raise InputError(f"Cannot read {source.path}: {error.strerror}.", "Check its permissions.") from None
    except DamagedError as error:
        fix = "Download or export it again, and add it once more."
        if not last_title:
            raise InputError(f"Cannot read {source.path}: {error}.", fix) from None
        warn(f'{source.path}: {error}. The pages up to "{last_title}" are kept. {fix}')
        return False
    finally:
        advance(source.size - done)
    return True
