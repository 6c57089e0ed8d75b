"""What the fork server imports once, on behalf of every run."""

import huggingface_hub.file_download  # noqa: F401

import skywave._broadcast.run.generation  # noqa: F401
from skywave._lore.index.chroma import import_chromadb
from skywave._support.litellm_import import import_litellm

import_chromadb()
import_litellm()
