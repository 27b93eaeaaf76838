"""What all games share: seats, talk, posts, scenes, and the director's powers."""
