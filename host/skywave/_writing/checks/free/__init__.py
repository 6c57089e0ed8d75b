"""The checks of free latitude, a file for each kind of harm."""
