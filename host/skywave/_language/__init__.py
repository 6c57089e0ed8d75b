"""What Skywave knows of English, with nothing of radio or of any world."""
