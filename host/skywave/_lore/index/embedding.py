"""Texts to vectors, with MiniLM on onnxruntime."""

from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from skywave._lore.extract.chunks import WINDOW_TOKENS
from skywave._support.hub import hub_file
from skywave._support.progress import SILENT, Reporter

if TYPE_CHECKING:
    from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
DIMENSIONS = 384
# Unit vectors are scaled by this and rounded to bytes. Their products are then whole numbers,
# so a ranking never depends on the order in which a processor adds.
SCALE = 400

Vector = NDArray[np.int8]


class Embedder:
    """Loads its files on first use. Call it from several threads to use several cores."""

    def __init__(self, reporter: Reporter = SILENT) -> None:
        self._reporter = reporter

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        return _load_tokenizer(hub_file(REPOSITORY, "tokenizer.json", self._reporter))

    @cached_property
    def _session(self) -> Any:
        return _load_session(hub_file(REPOSITORY, MODEL_FILE, self._reporter))

    def load(self) -> None:
        """Call before sharing it between threads, so that they do not each load the model."""
        _ = self._tokenizer, self._session

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text, add_special_tokens=False))

    def embed(self, text: str) -> Vector:
        """One text at a time: the int8 model's answer would otherwise depend on the rest of the batch."""
        tokens = self._tokenizer.encode(text.encode(errors="replace").decode()).ids
        ids = np.array([tokens[:-1][: WINDOW_TOKENS - 1] + tokens[-1:]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector: Vector = np.rint(mean * (SCALE / np.linalg.norm(mean))).clip(-127, 127).astype(np.int8)
        return vector


# Both are shared by the whole process: the studio opens the lore afresh for each search.
@cache
def _load_tokenizer(path: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@cache
def _load_session(path: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
