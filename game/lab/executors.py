"""The executor's names, for the files that still import them from here."""

from game.platform.executor import InProcess, Workers, cores

__all__ = ["InProcess", "Workers", "cores"]
