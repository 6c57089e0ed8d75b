"""Sound itself: the clip codec, decoding, mastering and mixing."""
