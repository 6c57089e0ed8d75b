"""Model calls, prompts, checks and the house writer."""
