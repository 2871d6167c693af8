"""The zobo part of the scenario format."""
