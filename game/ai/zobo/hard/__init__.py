"""The `hard` level: whole turns played out in the real rules."""
