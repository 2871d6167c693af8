"""A run's steps and choices."""
