"""Messages, offers, results and the gazette."""
