"""People, campaigns and seats."""
