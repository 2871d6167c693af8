"""Pictures and animations of a fight, made without a display."""
