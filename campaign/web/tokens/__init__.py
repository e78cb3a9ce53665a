"""The page where a person makes and revokes API tokens."""
