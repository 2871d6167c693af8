"""The Mastermind's desk: a frame round the battle screen, for a game that is played by post."""
