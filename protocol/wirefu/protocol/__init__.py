"""The words that server and clients share: commands, prompts, views, story lines and frames."""
