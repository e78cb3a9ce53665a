"""Recruiting, building, supply and deployment."""
