"""The window's benchmarks."""
