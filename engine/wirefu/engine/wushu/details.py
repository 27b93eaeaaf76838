"""Finding the details in a piece of narration. The player may overrule the count."""

import re

Span = tuple[int, int]

_MARKED = re.compile(r"\s/+\s|\n")
_TITLES = ("Dr", "Mr", "Mrs", "Ms", "St", "Mt", "Sgt", "Lt", "Capt", "Prof", "Gen", "vs", "No")
# Western punctuation ends a clause only before a space, which spares "1,000" and links.
_BREAK = re.compile(
    r"[.,;:!?…—–―，。！？；：、-]"
    r"(?:(?<=[…—―，。！？；：、])|(?<=\.)\.\.+|(?<=-)-+|(?<=\s-)(?=\s)|(?<=\D–)|"
    + "".join(rf"(?<!\b{title}\.)" for title in _TITLES)
    + r"(?<!\b[A-Z]\.)(?<![-–])[.!?]*[\"'”’»)\]]*(?=\s|$))[」』”]*"
)
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_WORDY = re.compile(r"\w")

_FEWEST_WORDS = 3
_FEWEST_IDEOGRAPHS = 4


def find_details(text: str) -> list[Span]:
    """Clauses of three words or more; or, if the writer used any, what slashes and lines mark."""
    if ("/" in text or "\n" in text) and _MARKED.search(text.strip()):
        return [span for span in _between(_MARKED, text) if _WORDY.search(text, *span)]
    return [span for span in _between(_BREAK, text) if _is_clause(text[span[0] : span[1]])]


def count_details(text: str) -> int:
    """Any narrated action earns at least one die."""
    return len(find_details(text)) or 1


def _between(breaks: re.Pattern[str], text: str) -> list[Span]:
    spans, start = [], 0
    for end, following in [*(found.span() for found in breaks.finditer(text)), (len(text), 0)]:
        if stripped := text[start:end].strip():
            first = text.index(stripped[0], start)
            spans.append((first, first + len(stripped)))
        start = following
    return spans


def _is_clause(text: str) -> bool:
    if len(text.split(maxsplit=_FEWEST_WORDS - 1)) == _FEWEST_WORDS:
        return True
    return len(_UNSPACED.findall(text)) >= _FEWEST_IDEOGRAPHS
