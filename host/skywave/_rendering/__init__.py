"""From accepted scripts to whole hours of sound."""
