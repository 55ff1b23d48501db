"""Checks on the result tables, verdicts on the papers' claims, and provenance."""
