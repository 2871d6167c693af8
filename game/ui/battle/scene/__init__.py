"""The scene that runs a fight of any rule set, and its dialogs."""
