"""What the owner changes in a broadcast that is written."""
