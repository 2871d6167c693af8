"""What the files of High Roll, Finisher and Tempo have in common."""
