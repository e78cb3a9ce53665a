"""Operations: two sides manoeuvre over a map of regions, with supply, aircraft, ships, sieges, events and cards."""
