"""A seat's knowledge and news, in words."""
