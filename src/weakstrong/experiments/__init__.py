"""Runs, their evaluation, and statistics over them."""
