"""What keeps a game moving while nobody is connected: deadlines, alerts and built-in bots."""
