"""A month of the campaign season."""
