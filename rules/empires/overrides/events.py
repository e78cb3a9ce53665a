"""What only the referee brings about."""
