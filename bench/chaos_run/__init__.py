"""Bots play on two servers while things break, and then what they were told is checked."""
