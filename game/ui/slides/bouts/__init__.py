"""Dice on a slide, and the causes that are High Roll's, Finisher's and Tempo's own."""
