"""What the lore benchmarks share: made-up wikis, bare stations and Chroma's default embedder."""

import random
import re
import shutil
from pathlib import Path
from typing import Any

from skywave._language.sentences import sentences
from skywave._lore.index.embedding import REPOSITORY
from skywave._lore.index.index import open_index
from skywave._station.creation import BUNDLED
from skywave._station.station import Station, load_station
from skywave._support.hub import hub_file
from skywave._support.progress import SILENT
from tests.support.wiki import export, page_xml


def bundled_sentences() -> list[str]:
    bodies = (
        path.read_text(encoding="utf-8").split("---")[-1] for path in sorted(BUNDLED.glob("lore/**/*.md"))
    )
    return [
        each for body in bodies for each in sentences(" ".join(body.split())) if not re.search(r"\d", each)
    ]


def write_wiki(path: Path, pages: int) -> Path:
    """Pages of about ten chunks, shuffled from the bundled lore so that no two chunks are alike."""
    pool, chance = bundled_sentences(), random.Random(pages)

    def paragraph() -> str:
        text = " ".join(chance.sample(pool, 12))
        return (
            re.sub(r"\b([A-Z]\w+ [A-Z]\w+)", r"[[\1]]", text)
            + "<ref>{{cite book|title=Almanac|page=4}}</ref>"
        )

    head, tail = export("@").split("@")
    with path.open("w", encoding="utf-8") as file:
        file.write(head)
        for number in range(pages):
            box = (
                f"{{{{Infobox location\n|founded = {2100 + number % 90}\n|region = Region {number % 3}\n}}}}"
            )
            body = "\n".join(f"{paragraph()}\n\n{paragraph()}\n==Part {part}==" for part in range(5))
            file.write(page_xml(f"Town {number}", f"{box}\n{body}\n[[Category:Towns]]"))
        file.write(tail)
    return path


def bare_station(folder: Path) -> Station:
    (folder / "djs").mkdir(parents=True)
    (folder / "station.toml").write_text('name = "Bench"\n', encoding="utf-8")
    (folder / "djs" / "sam.toml").write_text(
        'name = "Sam"\nyear = 2170\nregion = "Region 0"\n', encoding="utf-8"
    )
    return load_station(folder)


def indexed_chunks(station: Station) -> list[tuple[str, str]]:
    """Each chunk's title, and the very text that was embedded."""
    with open_index(station, SILENT) as index:
        return [(chunk.title, chunk.embedded_text) for chunk in index.snapshot().chunks()]


def default_embedder(folder: Path) -> Any:
    """Chroma's own embedder (fp32, padded to 256), given its model from the hub."""
    from chromadb.utils.embedding_functions.onnx_mini_lm_l6_v2 import ONNXMiniLM_L6_V2

    class FromTheHub(ONNXMiniLM_L6_V2):
        DOWNLOAD_PATH = folder

        def _download_model_if_not_exists(self) -> None:
            pass

    (folder / "onnx").mkdir(parents=True)
    for name in ("onnx/model.onnx", "tokenizer.json"):
        shutil.copyfile(hub_file(REPOSITORY, name), folder / "onnx" / Path(name).name)
    return FromTheHub(["CPUExecutionProvider"])
