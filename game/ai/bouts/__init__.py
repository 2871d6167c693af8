"""What the AIs of High Roll, Finisher and Tempo share."""
