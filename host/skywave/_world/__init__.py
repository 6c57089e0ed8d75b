"""Weather, stories, gossip and memory. It reads its material once, and is pure and seeded from then on."""
