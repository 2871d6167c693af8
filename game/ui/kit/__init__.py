"""Drawing and widgets, in design units: a screen is at least 1280×720 of them at any size."""
