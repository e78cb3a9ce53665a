"""What the referee may change between two turns."""
