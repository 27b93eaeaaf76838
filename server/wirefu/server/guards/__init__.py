"""What keeps one caller or one table from harming the others."""
