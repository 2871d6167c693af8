"""What the views of all rule sets share."""
