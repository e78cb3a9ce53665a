"""Winter's first deadline: quarters, events and revenue."""
