"""The keys that all rule sets share, and checking tables against them."""
