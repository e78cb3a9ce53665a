"""What a referee can do. Each act is one function, which the console and the API both call."""
