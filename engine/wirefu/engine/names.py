"""Telling names apart, so that no seat can pass for another."""

import unicodedata


def skeleton(name: str) -> str:
    """What a name looks like. Names with one skeleton are the same; an empty one is blank."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if unicodedata.category(each)[0] not in "CZ")
