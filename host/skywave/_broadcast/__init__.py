"""The run that joins planning, writing and voicing."""
