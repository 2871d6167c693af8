"""Many fights: who plays them and where, what is counted, sweeps, tuning and reports."""
