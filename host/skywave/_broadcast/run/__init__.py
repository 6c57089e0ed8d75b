"""A run of `generate`: what was asked, and the stages that see it through."""
