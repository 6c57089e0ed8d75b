"""Running a voice's model, in a worker."""

from functools import cache
from pathlib import Path

import onnxruntime as ort


def open_session(model: Path | bytes, simplified_to: Path | None = None) -> ort.InferenceSession:
    """`simplified_to` gets the model with its constants worked out, in a form that suits any processor."""
    options = ort.SessionOptions()
    # A worker a core, each with one thread, gets more done than one worker with many.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # It pays only when inputs repeat their length.
    _share_memory()
    options.add_session_config_entry("session.use_env_allocators", "1")
    if simplified_to:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = str(simplified_to)
    source = model if isinstance(model, bytes) else str(model)
    return ort.InferenceSession(source, options, providers=["CPUExecutionProvider"])


@cache
def _share_memory() -> None:
    """One pool for all of a worker's voices. Left alone, each keeps 400 MB for its longest sentence."""
    pool = ort.OrtMemoryInfo("Cpu", ort.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, ort.OrtMemType.DEFAULT)
    ort.create_and_register_allocator(pool, ort.OrtArenaCfg({}))
