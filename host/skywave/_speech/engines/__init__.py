"""One module for each engine, named as owners type it. Each is found by itself."""

import pkgutil

# Known without importing any of them, which keeps `--help` quick.
ENGINE_NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))
ENGINE_CHOICES = "|".join(ENGINE_NAMES)
