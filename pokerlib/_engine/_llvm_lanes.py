"""The machine instructions for the functions in `lanes`."""
