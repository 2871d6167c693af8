"""From a file to tables that remember their lines."""
