"""From a page as it was read to dated chunks: years, kinds, regions, and what is outside the fiction."""
