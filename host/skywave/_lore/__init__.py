"""Lore readers, the ChromaDB index, and what a DJ may know."""
