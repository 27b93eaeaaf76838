"""The real bots, playing each other through the real engine. See docs/bots.md."""
