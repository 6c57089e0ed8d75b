"""Talk shows: conversations between several seats."""
