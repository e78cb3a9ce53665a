"""Painting a map."""

from rules.empires.workshop.maps import Maps
from rules.kernel.workshop import Workshop

WORKSHOP: Workshop | None = Maps()
