"""Marks as pixels, with Pillow. It pastes what repeats from map to map, and draws only the rest."""

from campaign.reports.maps.painter.canvas import paint

__all__ = ["paint"]
