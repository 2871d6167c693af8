"""Tempo: Action Value initiative, with Agile and Strong styles."""
