"""The writers' room: a model drafts a world pack from the lore."""
