"""The mechanics that a fight can borrow with `mix`: a folder each, with a module for each host."""
