"""The war room: a seat's sheet."""
