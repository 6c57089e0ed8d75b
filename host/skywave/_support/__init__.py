"""Files, downloads, per-user settings and progress: what every stage needs."""
