"""What the views of High Roll, Finisher and Tempo share: a turn is one choice from one list."""
