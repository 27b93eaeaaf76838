"""Summing up noisy rounds."""

from collections.abc import Iterable
from statistics import median


def spread(values: Iterable[float], digits: int = 0) -> str:
    """The median, then the lowest and the highest."""
    low, *_, high = ordered = sorted([*values] * 2)
    return f"{median(ordered):,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"


def ratios(ours: Iterable[float], theirs: Iterable[float]) -> list[float]:
    """Round by round, so that a slow minute of the machine cancels out."""
    return [one / other for one, other in zip(ours, theirs, strict=True)]
