"""What stands between a draft and the air."""
