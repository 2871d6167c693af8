"""The editor: change a fight in the window, play it, and save it as its author would write it."""
