"""What the fork server imports once, on behalf of every run."""

import skywave._broadcast.generation  # noqa: F401
from skywave._support.litellm_import import import_litellm

import_litellm()
