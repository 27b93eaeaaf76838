"""What the server answers over HTTP, one audience a file."""
