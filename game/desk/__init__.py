"""A Mastermind's work, with no window: orders that come by post, and the posts that go back."""
