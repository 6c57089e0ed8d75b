"""Rewriting a voice's graph so that onnxruntime gets the same samples sooner."""
