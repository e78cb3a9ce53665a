"""A set-up made by orders, and Grush's variant."""
