"""The fights that the AI plays against itself behind the title."""
