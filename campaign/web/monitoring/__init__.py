"""What a host watches: the readings, and their form for Prometheus."""
