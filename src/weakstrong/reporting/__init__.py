"""Figures and pages. They draw what the experiments computed, and compute nothing."""
