"""The campaign's screens: one for each kind of step of a run."""
