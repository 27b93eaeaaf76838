"""Nemesis controllers and stand-in heroes, on the client library."""
