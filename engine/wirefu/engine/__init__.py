"""The rules, with no I/O, no clock and no hidden randomness. `referee` is the one entrance."""
