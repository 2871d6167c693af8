"""The rules: esper Processors, with no pygame, no files and no clock."""
