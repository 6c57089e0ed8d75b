"""The journal and checkpoints."""
