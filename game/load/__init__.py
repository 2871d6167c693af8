"""From a file or a name to a Scenario, in any rule set."""
