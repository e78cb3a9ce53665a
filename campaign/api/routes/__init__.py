"""The routes: HTTP in, one call to the service, HTTP out."""
