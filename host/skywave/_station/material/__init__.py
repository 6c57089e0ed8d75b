"""What a world is made from: its file formats, their grammar, and the built-in material."""
