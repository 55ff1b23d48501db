"""Routers decide, for each queried item, whether the expert is asked too."""
