"""How the lendable mechanics look, in whichever rule set has them."""
