"""What the seats see of Monkey. Only the hands and the sealed plays are private."""

from collections.abc import Iterator

from wirefu.engine.cards import written
from wirefu.engine.game import Window
from wirefu.engine.monkey import actions, playing, stage
from wirefu.engine.monkey.scoring import OUT
from wirefu.engine.monkey.state import Monkey, Side
from wirefu.engine.state import State
from wirefu.engine.turn import Sight
from wirefu.engine.words import counted
from wirefu.protocol import monkey as v
from wirefu.protocol.base import CharacterId


def _sheets(at: Sight) -> v.SheetsPart | None:
    state, game, infos = at.state, at.state.of(Monkey), []
    for who in stage.immortals_first(state, [*(state.cast if state.scene else game.sheets)]):
        sheet, helping, name = game.sheets[who], tuple(game.helping(who)), at.name(who)
        hero = state.is_hero(who)
        infos.append(
            v.SheetInfo(who, name, hero, sheet.skills, sheet.attitudes, helping, sheet.blurb)
        )
    return v.SheetsPart(tuple(infos)) if infos else None


def _sheet_rows(at: Sight, part: v.SheetsPart) -> Iterator[str]:
    """In a scene the cards have more to say, and the prompt lists the skills."""
    for info in part.sheets:
        if not at.state.scene:
            yield f"{info.name}: {at.state.of(Monkey).sheets[info.who].describe()}"
        elif info.conditions:
            yield f"{info.name} is helped by: {', '.join(info.conditions)}"


def _deck(at: Sight) -> v.DeckPart:
    deck = at.state.of(Monkey).deck
    return v.DeckPart(deck.left, len(deck.spent))


def _deck_rows(at: Sight, part: v.DeckPart) -> Iterator[str]:
    yield f"Deck: {part.left} cards to draw"


def _drama(at: Sight) -> v.DramaPart | None:
    state = at.state
    if (drama := state.of(Monkey).drama) is None:
        return None
    infos = []
    for who in stage.participants(state):
        strikes = drama.strikes.get(who, 0)
        infos.append(v.Participant(who, strikes, strikes >= OUT))
    victor = stage.victor(state)
    return v.DramaPart(
        tuple(infos),
        stage.whose_turn(state),
        drama.stakes,
        None if victor is None else "immortals" if state.is_hero(victor) else "opposition",
    )


def _drama_rows(at: Sight, part: v.DramaPart) -> Iterator[str]:
    yield "Dramatic Action" + f": {part.stakes}" * bool(part.stakes)
    tally = (f"{at.name(p.who)} {'out' if p.out else p.strikes}" for p in part.participants)
    yield f"Strikes: {', '.join(tally)}"


def _side(side: Side) -> v.SideInfo:
    return v.SideInfo(side.who, side.skill, len(side.hand), side.card is not None)


def _action(at: Sight) -> v.ActionPart | None:
    action = at.state.of(Monkey).action
    return v.ActionPart(_side(action.actor), _side(action.opponent)) if action else None


def _side_in_words(at: Sight, side: v.SideInfo) -> str:
    facts = [actions.rated(side.skill)] if side.skill else []
    if side.cards:
        facts.append(counted(side.cards, "card"))
    if side.sealed:
        facts.append("sealed")
    return f"{at.name(side.who)} ({', '.join(facts)})" if facts else at.name(side.who)


def _action_rows(at: Sight, part: v.ActionPart) -> Iterator[str]:
    yield f"{_side_in_words(at, part.actor)} against {_side_in_words(at, part.opponent)}"


def _result(at: Sight) -> v.ResultPart | None:
    last = at.state.of(Monkey).last
    return v.ResultPart(last) if last else None


def _result_rows(at: Sight, part: v.ResultPart) -> Iterator[str]:
    yield playing.working(at, part.result.actor)
    yield playing.working(at, part.result.opponent)


def _holding(state: State) -> tuple[CharacterId, ...]:
    """Both sides draw at once, and give their cards up at once."""
    action = state.of(Monkey).action
    return action.parties if action and action.actor.hand else ()


def _hands(at: Sight) -> v.HandsPart:
    infos = []
    for side in actions.running(at.state).sides:
        if at.holds(side.who):
            infos.append(v.HandInfo(side.who, side.hand, side.card, side.attitude))
    return v.HandsPart(tuple(infos))


def _hand_rows(at: Sight, part: v.HandsPart) -> Iterator[str]:
    for hand in part.hands:
        sealed = f"; sealed: {written(hand.sealed)} {hand.attitude}".rstrip() if hand.sealed else ""
        yield f"{at.name(hand.who)}'s hand: {written(*hand.cards)}{sealed}"


WINDOWS = (
    Window(v.SheetsPart, _sheets, _sheet_rows, reads=["scene", "cast", "sheets", "conditions"]),
    Window(v.DramaPart, _drama, _drama_rows, reads=stage.LAYOUT),
    Window(v.DeckPart, _deck, _deck_rows, reads=["deck"]),
    Window(v.ActionPart, _action, _action_rows, reads=["action"]),
    Window(v.ResultPart, _result, _result_rows, reads=["last"]),
    Window(v.HandsPart, _hands, _hand_rows, to=_holding, reads=["action"]),
)
