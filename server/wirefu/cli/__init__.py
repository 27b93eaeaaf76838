"""The `wirefu` command: the only place that joins server, client and bots."""
