"""Bounds on what a client may send and a table may hold. All are well above real play."""

FRAME_BYTES = 128 * 1024
FILE_BYTES = 64 * 1024
COMMAND_ID_LENGTH = 64

COMMANDS_PER_SECOND = 30
"""For one seat, previews and pages included, unless the operator sets another rate."""

NAME_LENGTH = 60
LINE_LENGTH = 200
TEXT_LENGTH = 4000

SEATS = 40
CHARACTERS = 120
PIECES_PER_SCENE = 40
PREPARED_SCENES = 50
SHELF_PIECES = 200
NOTES = 50
POSTS_PER_ROUND = 200
PLAIN_DICE = 50

PAGE_ENTRIES = 60
"""A page of story holds the lines of at most this many commands."""

PULSE_SECONDS = 3.0
"""A server that has sent a socket nothing for this long sends a pulse within as long again."""

SILENCE_SECONDS = 8.0
"""A client that has heard nothing for this long treats its link as dead."""
