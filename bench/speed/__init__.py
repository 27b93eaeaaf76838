"""The speed benchmark: Wirefu beside a bare floor and two other game servers."""
