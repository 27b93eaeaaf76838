"""Shi's machine: declare → draw → play → discard → resolve, with the draft and the tournament.

- `declare` is the crossroads. Latecomers are drafted, challenges drawn and victors named only from
  there, so none of that interrupts an action.
- An action that loses one of its two sides is dropped, which leads back to `declare`.
- `draw` is a countdown: the last moment to take a declaration back.
"""

from collections.abc import Iterator

from wirefu.engine import opposed
from wirefu.engine.game import Wait
from wirefu.engine.phases import END, Edge, Forced, Phase, Phases
from wirefu.engine.shi import decks, declaring, dojo, events, houses, playing, telling, tournament
from wirefu.engine.shi.state import Shi
from wirefu.engine.state import State
from wirefu.engine.stragglers import Explain, each_awaited, says
from wirefu.engine.turn import Turn
from wirefu.protocol.base import DIRECTOR

_ACTING = ("draw", "play", "discard", "resolve")


def _declared(state: State) -> bool:
    return state.of(Shi).action is not None and not tournament.favour_owed(state)


def _dropped(state: State) -> bool:
    return state.of(Shi).action is None


def _dealt(state: State) -> bool:
    action = state.of(Shi).action
    return action is not None and action.dealt


def _all_told(state: State) -> bool:
    return not telling.cue(state) and not decks.overfull(state)


def _challenge_is_off(state: State) -> bool:
    return _dropped(state) and not tournament.stands(state)


def _can_match(state: State) -> bool:
    return not _dropped(state) or bool(tournament.rivals(state))


def _attack(turn: Turn) -> None:
    action = declaring.default_attack(turn.state)
    assert action
    declaring.open_action(turn, action)


def _pass(turn: Turn) -> None:
    who = dojo.spotlight(turn.state)
    assert who
    turn.record(events.Acted(who))


def _wrap_up(turn: Turn) -> None:
    telling.waive(turn)
    for who in decks.overfull(turn.state):
        decks.keep(turn, who)


def _each(fate: str) -> Explain:
    return each_awaited(awaited, fate)


def _who_is_housed(state: State) -> Iterator[str]:
    for who in dojo.houseless(state):
        yield f"{state.name(who)} joins the first House that is open."


def _how_the_match_begins(state: State) -> Iterator[str]:
    challenge = state.of(Shi).challenge
    assert challenge
    if _dropped(state):
        rival = state.name(tournament.rivals(state)[0])
        yield f"{state.name(challenge.drawer)} takes on {rival}, with no description."
    if challenge.favoured and challenge.favoured in state.cast:
        yield f"{state.name(challenge.favoured)} adds no detail."


def _who_forfeits(state: State) -> Iterator[str]:
    challenge = state.of(Shi).challenge
    assert challenge
    cost = "gives up the playoff" if challenge.playoff else "passes, and nobody scores"
    yield f"{state.name(challenge.drawer)} {cost}."


def _what_goes_untold(state: State) -> Iterator[str]:
    action, now = state.of(Shi).action, telling.cue(state)
    for who in action.tellers if action else ():
        harm = ", and injures the loser" if now and now.who == who and now.harms else ""
        yield f"{state.name(who)} narrates nothing{harm}."
    for who in decks.overfull(state):
        yield f"{state.name(who)} holds their two best cards."


WAITS = (*dojo.STANDINGS, "acted", "action", "decks", "challenge", "told")


def awaited(state: State) -> Iterator[Wait]:
    if now := telling.cue(state):
        yield Wait(now.who, now.to)
    match state.phase:
        case "draft":
            yield from (Wait(who, "choose a House") for who in dojo.houseless(state)[:1])
        case "declare" if who := dojo.spotlight(state):
            yield Wait(who, "declare an action")
        case "declare":
            yield Wait(DIRECTOR, "bring in a ninja who can act, or grant one rest")
        case "challenge" if _dropped(state) and (challenge := state.of(Shi).challenge):
            if tournament.rivals(state):
                yield Wait(challenge.drawer, "describe the challenge and name a rival")
            else:
                yield Wait(DIRECTOR, "bring in a rival")
        case "play" if who := playing.to_play(state):
            yield Wait(who, "play")
        case "discard":
            yield from (Wait(who, "discard or stand") for who in playing.undecided(state))
        case "resolve":
            yield from (Wait(who, "choose cards to hold") for who in decks.overfull(state))


PHASES = Phases(
    [
        Phase("draft", "Draft", houses.open_draft),
        Phase("declare", "Declare", telling.move_on),
        Phase("challenge", "Challenge", tournament.open_challenge),
        Phase("draw", "Draw", opposed.unless_counting_down(declaring.deal), countdown=True),
        Phase("play", "Play"),
        Phase("discard", "Discard"),
        Phase("resolve", "Resolve", telling.resolve),
        Phase("finale", "Finale"),
    ],
    [
        Edge("draft", "draft", lambda s: bool(houses.undrawn(s)), "a latecomer draws", True),
        Edge("draft", "declare", lambda s: not dojo.houseless(s), "every hero has a House"),
        Edge(("declare", "challenge"), "draw", _declared, "an action is declared"),
        Edge("declare", "draft", lambda s: bool(dojo.houseless(s)), "a hero has no House"),
        Edge("declare", "challenge", tournament.has_more, "the tournament goes on"),
        Edge("declare", "finale", lambda s: bool(dojo.victor(s)), "someone has won"),
        Edge("challenge", "declare", _challenge_is_off, "it is off"),
        Edge(_ACTING, "declare", _dropped, "dropped"),
        Edge("draw", "play", _dealt, "the cards are drawn"),
        Edge("play", "discard", lambda s: not playing.to_play(s), "both have played"),
        Edge("discard", "resolve", lambda s: not playing.undecided(s), "both stand"),
        Edge("resolve", "declare", _all_told, "all is told"),
        Edge("finale", END, lambda s: s.of(Shi).told, "the last word is said"),
        Edge("finale", "declare", lambda s: not dojo.victor(s), "it is open again"),
    ],
    [
        Forced(
            "choose", "draft", None, "Choose for them",
            _each("joins the first House that is open"), houses.choose_for_next,
        ),
        Forced(
            "assign", "draft", "declare", "Finish the draft", _who_is_housed, houses.choose_for_all
        ),
        Forced(
            "attack", "declare", "draw", "Attack for them",
            _each("fights the first enemy who stands"), _attack,
            lambda s: bool(declaring.default_attack(s)),
        ),
        Forced(
            "pass", "declare", None, "Pass the turn on",
            _each("lets the moment go by"), _pass, lambda s: bool(dojo.spotlight(s)),
        ),
        Forced("close", "declare", END, "Close the scene", says()),
        Forced(
            "match", "challenge", "draw", "Begin the match",
            _how_the_match_begins, tournament.begin_match, _can_match,
        ),
        Forced(
            "forfeit", "challenge", "declare", "Skip this challenge",
            _who_forfeits, tournament.forfeit,
        ),
        Forced("deal", "draw", "play", "Draw at once", says(), declaring.deal),
        Forced(
            "play", "play", None, "Play for them",
            _each("makes their strongest play"), playing.play_strongest,
        ),
        Forced(
            "stand", "discard", "resolve", "Everyone stands",
            _each("discards no more"), playing.stand_everyone,
        ),
        Forced("move_on", "resolve", "declare", "Move on", _what_goes_untold, _wrap_up),
        Forced(
            "drop", ("draw", "play", "discard"), "declare", "Drop the action",
            says("Nobody wins it. Each side holds its two best cards."), declaring.close_action,
        ),
        Forced("finish", "finale", END, "Close the scene", _each("has no last word")),
    ],
)  # fmt: skip
