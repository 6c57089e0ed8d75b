"""What the fork server imports once, on behalf of every run."""

import huggingface_hub.file_download  # noqa: F401

import skywave._broadcast.delivery
import skywave._broadcast.run.generation  # noqa: F401
from skywave._cli.app import build_app
from skywave._language.words import is_ordinary
from skywave._lore.index.chroma import import_chromadb
from skywave._packs.material import complete_packs, pack_plots
from skywave._support.litellm_import import import_litellm

build_app()
complete_packs()
pack_plots("village")
is_ordinary("loads")  # The dictionary.
import_chromadb()
import_litellm()
