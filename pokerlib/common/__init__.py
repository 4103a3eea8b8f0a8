"""Plumbing that every room needs, and that knows nothing of poker. None of it is promised to users."""
