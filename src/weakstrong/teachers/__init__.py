"""Urner, Ben-David and Shamir's weak teachers and learner. Knows nothing of files or plots."""
