"""The running order of an hour, as briefs."""
