"""Where tables are kept: Postgres for a real deployment, SQLite for a first evening."""
