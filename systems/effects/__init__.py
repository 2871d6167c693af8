"""Effects and triggers, shared by all rule sets."""
