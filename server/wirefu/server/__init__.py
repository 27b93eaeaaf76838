"""The aiohttp server: sockets, live tables, stores and migrations."""
