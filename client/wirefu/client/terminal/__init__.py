"""The terminal client. It knows no game: prompts say what can be done, and how to ask for it."""
