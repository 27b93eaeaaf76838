"""What Prometheus is told. Commands are counted once a batch, which keeps their path short."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

COMMANDS = Counter("wirefu_commands", "Entries added to tables' logs", registry=REGISTRY)
CONFLICTS = Counter(
    "wirefu_conflicts", "Appends that lost to another server, or were resends", registry=REGISTRY
)
COMMIT_SECONDS = Histogram("wirefu_commit_seconds", "Committing one batch", registry=REGISTRY)
REFUSALS = Counter("wirefu_refusals", "Requests refused", ["code"], registry=REGISTRY)
SLOW_READERS = Counter("wirefu_slow_readers", "Sockets dropped for not reading", registry=REGISTRY)

# These are set as they are asked for.
TABLES = Gauge("wirefu_tables", "Tables in memory", registry=REGISTRY)
SOCKETS = Gauge("wirefu_sockets", "Sockets at tables", registry=REGISTRY)
STORAGE_AWAY = Gauge("wirefu_storage_away", "1 while commands wait for storage", registry=REGISTRY)
