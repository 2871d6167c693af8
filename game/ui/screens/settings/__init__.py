"""The settings: their file, and the screens that change them."""
