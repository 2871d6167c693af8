"""The mechanics that a fight can borrow with `mix`. Each is a Mod."""
