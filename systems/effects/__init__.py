"""The one vocabulary of effects and triggers, shared by all rule sets."""
