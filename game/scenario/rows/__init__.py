"""The rows part of the scenario format."""
