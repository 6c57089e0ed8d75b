"""The plain types that stages pass on."""
