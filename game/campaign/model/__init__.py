"""A campaign's keys and a run's state, as plain data."""
