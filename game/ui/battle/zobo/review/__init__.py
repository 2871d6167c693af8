"""Looking back at a turn that has been played, and at why heroes fell in it."""
