"""The director's side: the narrator, foes, tournaments, recovery, death and the figures."""

from collections.abc import Iterator
from typing import cast as typed

from msgspec.structs import replace

from wirefu.engine import opposed
from wirefu.engine.events import Retired
from wirefu.engine.evolve import put
from wirefu.engine.game import power
from wirefu.engine.shi import declaring, dojo, events, houses
from wirefu.engine.shi.pieces import DOWN, MOST_ROUNDS, Contest, Foe
from wirefu.engine.shi.state import Ninja, Shi, Tournament
from wirefu.engine.state import State
from wirefu.engine.table import cast, prep
from wirefu.engine.turn import Sight, Turn
from wirefu.engine.words import listed
from wirefu.protocol import limits
from wirefu.protocol import shi as c
from wirefu.protocol.base import CharacterId
from wirefu.protocol.prompt import Dial, Number, Offer, Pick, PickMany, Text
from wirefu.protocol.refusal import Refusal

_MOST_POINTS = 99


def seat_narrator(turn: Turn) -> None:
    """The narrator is a character, so that the director can hand that deck to a player or a bot."""
    if cast.room_for(turn.state):
        who = cast.create(turn, "The narrator")
        turn.record(events.Enrolled(who, Ninja(), narrator=True))
        cast.join(turn, who)


def _has_room(state: State) -> bool:
    """The narrator is no foe."""
    return opposed.room_for_foe(state, beside=1)


def enter(turn: Turn, piece: Foe | Contest) -> None:
    if isinstance(piece, Contest):
        running = turn.state.of(Shi).tournament or Tournament(piece.rounds)
        turn.record(events.TournamentSet(replace(running, rounds=piece.rounds, prize=piece.prize)))
    elif _has_room(turn.state):
        who = cast.create(turn, piece.name)
        turn.record(events.Enrolled(who, Ninja(piece.house, piece.injuries, blurb=piece.blurb)))
        cast.join(turn, who)
    else:
        raise Refusal("limit", f"A scene holds at most {limits.PIECES_PER_SCENE} foes.")
    turn.tell(f"{piece.describe().rstrip('.')}.", tone="enter")


def recast(turn: Turn, who: CharacterId) -> None:
    action = turn.state.of(Shi).action
    if action and who in action.parties and who not in turn.state.cast and not action.verdict:
        turn.tell(f"Without {turn.name(who)}, the action comes to nothing.")
        declaring.close_action(turn)


def _offer_foe(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=_has_room(at.state)):
        house = Pick("house", "House", houses.CHOICES, optional=True)
        injuries = Number("injuries", "Injuries (for a lesser foe)", 0, DOWN - 1, 0)
        hint = "A foe with a House has Mastery, and takes part in a tournament."
        yield Offer("Add a foe", (into, Text("name", "Name"), house, injuries), hint=hint)


def _place_foe(turn: Turn, command: c.AddFoe) -> None:
    foe = Foe(command.name.strip(), typed(c.House | None, command.house), command.injuries)
    prep.place(turn, command.into, foe)


def _offer_tournament(at: Sight) -> Iterator[Offer]:
    if into := prep.places(at, running=at.state.of(Shi).tournament is None):
        prize = Text("prize", "The prize", longest=limits.LINE_LENGTH, optional=True)
        fields = (into, Number("rounds", "Rounds", 1, MOST_ROUNDS, 1), prize)
        yield Offer("Call a tournament", fields, hint="In a round, every ninja draws a challenge.")


def _place_tournament(turn: Turn, command: c.AddTournament) -> None:
    prep.place(turn, command.into, Contest(command.rounds, command.prize.strip()), replaces=True)


def _offer_heal(at: Sight) -> Iterator[Offer]:
    if hurt := [who for who, ninja in at.state.of(Shi).ninja.items() if ninja.injuries]:
        heroes = tuple(filter(at.state.is_hero, hurt))
        whom = PickMany("who", "For", at.state.choices(hurt), 1, len(hurt), heroes)
        yield Offer("Grant rest or care", (whom,), hint="It ends all of their injuries.")


def _heal(turn: Turn, command: c.Heal) -> None:
    for who in command.who:
        set_figure(turn, f"injuries:{who}", 0)
    turn.announce(f"grants rest and care to {listed(map(turn.name, command.who))}", "play")


def _offer_death(at: Sight) -> Iterator[Offer]:
    if mortal := dojo.present(at.state):
        fields = (Pick("who", "Who", at.state.choices(mortal)),)
        hint = "No action kills, but the story may. Their player can make a new ninja at once."
        yield Offer("Declare a dramatic death", fields, hint=hint, confirm=True)


def _death(turn: Turn, command: c.DeclareDeath) -> None:
    who, name = command.who, turn.name(command.who)
    turn.mark(f"Before {name} died")
    turn.tell(f"{turn.seat.name} declares a dramatic death: {name} dies.", tone="out")
    cast.join(turn, who, playing=False)
    game = turn.state.of(Shi)
    if game.action and who in game.action.parties:
        declaring.close_action(turn)
    if game.challenge and who == game.challenge.drawer:
        turn.record(events.ChallengeSet(None))
    turn.record(events.Departed(who))
    turn.record(Retired(who))


def figures(state: State) -> Iterator[Dial]:
    game = state.of(Shi)
    if tournament := game.tournament:
        yield Dial("rounds:", "The tournament", "rounds", tournament.rounds, 1, MOST_ROUNDS)
        for who in dojo.entrants(state):
            points = tournament.points.get(who, 0)
            most = max(points, _MOST_POINTS)
            yield Dial(f"points:{who}", state.name(who), "points", points, 0, most)
    for who, ninja in game.ninja.items():
        yield Dial(f"injuries:{who}", state.name(who), "injuries", ninja.injuries, 0, DOWN)
        yield Dial(f"edge:{who}", state.name(who), "extra card next draw", int(ninja.edge), 0, 1)


def set_figure(turn: Turn, figure: str, value: int) -> None:
    game = turn.state.of(Shi)
    what, _, key = figure.partition(":")
    who, tournament = CharacterId(key), game.tournament
    if what == "injuries":
        turn.record(events.NinjaSet(who, replace(game.ninja[who], injuries=value)))
    elif what == "edge":
        turn.record(events.NinjaSet(who, replace(game.ninja[who], edge=bool(value))))
    elif tournament and what == "rounds":
        turn.record(events.TournamentSet(replace(tournament, rounds=value)))
    elif tournament:
        points = put(tournament.points, who, value)
        turn.record(events.TournamentSet(replace(tournament, points=points)))


MOVES = (
    power(c.AddFoe, _offer_foe, _place_foe, "prepare", reads=["scene", "characters"]),
    power(
        c.AddTournament, _offer_tournament, _place_tournament, "prepare",
        reads=["scene", "tournament"],
    ),
    power(c.Heal, _offer_heal, _heal, "adjust", reads=["ninja"]),
    power(c.DeclareDeath, _offer_death, _death, "adjust", reads=["cast", "draft", "narrator"]),
)  # fmt: skip
