"""Weather, stories, gossip and memory: pure and seeded, with no I/O."""
