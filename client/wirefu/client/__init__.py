"""The Python client library, the terminal client, and the browser page."""
