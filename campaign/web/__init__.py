"""The site: HTTP in, one service call, HTTP out."""
