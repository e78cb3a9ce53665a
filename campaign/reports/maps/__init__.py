"""A Scene as a picture. Every word comes from the Scene, so nothing here needs Django."""

from campaign.reports.maps.page import as_svg, orders_as_svg
from campaign.reports.maps.png import as_png

__all__ = ["as_png", "as_svg", "orders_as_svg"]
