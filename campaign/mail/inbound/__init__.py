"""From a raw mail to orders, and to the answer that it is owed."""
