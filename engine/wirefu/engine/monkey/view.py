"""What the seats see of Monkey. Only the hands and the sealed plays are private."""

from wirefu.engine.cards import written
from wirefu.engine.game import Window
from wirefu.engine.monkey import actions, playing, stage
from wirefu.engine.monkey.scoring import OUT
from wirefu.engine.monkey.state import Monkey
from wirefu.engine.turn import Sight
from wirefu.engine.words import counted
from wirefu.protocol import monkey as v


def _sheets(at: Sight) -> v.SheetsPart | None:
    state, game = at.state, at.state.of(Monkey)
    infos, rows = [], []
    for who in stage.immortals_first(state, [*(state.cast if state.scene else game.sheets)]):
        sheet, helping, name = game.sheets[who], tuple(game.helping(who)), at.name(who)
        hero = state.is_hero(who)
        infos.append(
            v.SheetInfo(who, name, hero, sheet.skills, sheet.attitudes, helping, sheet.blurb)
        )
        # In a scene the cards have more to say, and the prompt lists the skills.
        if not state.scene:
            rows.append(f"{name}: {sheet.describe()}")
        elif helping:
            rows.append(f"{name} is helped by: {', '.join(helping)}")
    return v.SheetsPart(tuple(infos), summary=tuple(rows)) if infos else None


def _deck(at: Sight) -> v.DeckPart:
    deck = at.state.of(Monkey).deck
    return v.DeckPart(deck.left, len(deck.spent), summary=(f"Deck: {deck.left} cards to draw",))


def _drama(at: Sight) -> v.DramaPart | None:
    state = at.state
    if (drama := state.of(Monkey).drama) is None:
        return None
    strikes = {who: drama.strikes.get(who, 0) for who in stage.participants(state)}
    infos = tuple(v.Participant(who, count, count >= OUT) for who, count in strikes.items())
    tally = ", ".join(f"{at.name(p.who)} {'out' if p.out else p.strikes}" for p in infos)
    rows = ("Dramatic Action" + f": {drama.stakes}" * bool(drama.stakes), f"Strikes: {tally}")
    victor = stage.victor(state)
    return v.DramaPart(
        infos,
        stage.whose_turn(state),
        drama.stakes,
        None if victor is None else "immortals" if state.is_hero(victor) else "opposition",
        summary=rows,
    )


def _side_row(at: Sight, side: v.SideInfo) -> str:
    facts = [actions.rated(side.skill)] if side.skill else []
    if side.cards:
        facts.append(counted(side.cards, "card"))
    if side.sealed:
        facts.append("sealed")
    return f"{at.name(side.who)} ({', '.join(facts)})" if facts else at.name(side.who)


def _action(at: Sight) -> v.ActionPart | None:
    if (action := at.state.of(Monkey).action) is None:
        return None
    actor, opponent = (v.SideInfo(s.who, s.skill, len(s.hand), bool(s.card)) for s in action.sides)
    row = f"{_side_row(at, actor)} against {_side_row(at, opponent)}"
    return v.ActionPart(actor, opponent, summary=(row,))


def _result(at: Sight) -> v.ResultPart | None:
    if (last := at.state.of(Monkey).last) is None:
        return None
    rows = (playing.working(at, last.actor), playing.working(at, last.opponent))
    return v.ResultPart(last, summary=rows)


def _hands(at: Sight) -> v.HandsPart | None:
    action, infos, rows = at.state.of(Monkey).action, [], []
    for side in action.sides if action else ():
        if side.hand and at.holds(side.who):
            infos.append(v.HandInfo(side.who, side.hand, side.card, side.attitude))
            sealed = f"; sealed: {written(side.card)} {side.attitude}".rstrip() if side.card else ""
            rows.append(f"{at.name(side.who)}'s hand: {written(*side.hand)}{sealed}")
    return v.HandsPart(tuple(infos), summary=tuple(rows)) if infos else None


WINDOWS = (
    Window(v.SheetsPart, _sheets, reads=["scene", "cast", "sheets", "conditions"]),
    Window(v.DramaPart, _drama, reads=stage.LAYOUT),
    Window(v.DeckPart, _deck, reads=["deck"]),
    Window(v.ActionPart, _action, reads=["action"]),
    Window(v.ResultPart, _result, reads=["last"]),
    Window(v.HandsPart, _hands, to=actions.parties, reads=["action"]),
)
