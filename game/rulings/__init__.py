"""A Mastermind's rulings: short sentences that change a fight at a decision."""
