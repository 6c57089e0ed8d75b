"""Each channel as an endless MP3 stream."""
