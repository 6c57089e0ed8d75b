"""What is stored: the pages as they were read, their vectors, and the ChromaDB collection."""
