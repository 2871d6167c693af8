"""A run through a campaign: its file, party, map and saves. The window and a bot make the same choices."""
