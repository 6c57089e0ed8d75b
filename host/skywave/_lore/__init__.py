"""Reading lore, indexing it in ChromaDB, and finding what a DJ may know."""
