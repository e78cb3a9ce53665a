"""The page of `serve --demo`. It signs nobody in, so no other site has its routes."""
