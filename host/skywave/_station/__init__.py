"""What the owner wrote, and its validation."""
