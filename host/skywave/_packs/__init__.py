"""What a world is made from: the format of a pack, and the packs that come with Skywave."""
