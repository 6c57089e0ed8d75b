"""Small stations for lore tests, and what they hold."""

from skywave._lore.extract.chunks import Chunker
from skywave._lore.index.index import open_index
from skywave._lore.ingest import add_paths
from skywave._lore.knowledge import open_knowledge
from skywave._lore.readers.dump import Article, Wiki
from skywave._lore.readers.wikitext import parse_article
from skywave._station.station import load_station
from tests.support.reporter import Notes

SAM = 'name = "Sam Reed"\nyear = 2204\nregion = "Sedge Reach"\n'


class SmallStation:
    """A station with one DJ, Sam, and no lore. Its files are read afresh at every call."""

    def __init__(self, root):
        self.root = root
        self.reporter = Notes()
        self.write("station.toml", 'name = "Reed Radio"\n')
        self.write("djs/sam.toml", SAM)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def note(self, title, text, **front_matter):
        lines = "".join(f"{key}: {value}\n" for key, value in {"title": title, **front_matter}.items())
        return self.write(f"lore/{title}.md", f"---\n{lines}---\n{text}\n")

    def set_rules(self, toml):
        self.write("station.toml", f'name = "Reed Radio"\n{toml}\n')

    def index(self):
        return open_index(load_station(self.root), self.reporter)

    def add(self, *paths):
        with self.index() as index:
            counts = add_paths(index, paths)
        counts.raise_errors()
        return counts

    def knowledge(self, dj=None):
        station = load_station(self.root)
        return open_knowledge(station, dj and station.dj(dj), self.reporter)

    def passages(self, dj=None):
        return sorted(self.knowledge(dj).search(["anything"], 10_000)[0], key=lambda p: (p.title, p.text))

    def texts(self, dj=None):
        return [passage.text for passage in self.passages(dj)]

    def cut(self, wikitext, title="Tam", site="Tidewrack Wiki", count_tokens=lambda text: len(text.split())):
        """One article, parsed and cut, with no index."""
        page = parse_article(Article(Wiki(site), title, wikitext), "key", "", self.reporter.warn)
        return page and Chunker(load_station(self.root), {}, count_tokens).cut(page)
