"""What part a page's subject can play in a story, and when it lived."""
