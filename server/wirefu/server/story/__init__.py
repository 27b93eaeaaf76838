"""The whole story, as one seat may read it: its scenes, a search, and the screenplay."""
