"""The codex: every rule, status, piece of gear, ability and monster, to search and to link to."""
