"""The bot that plays whole runs."""
