"""Every screen but the fight itself."""
