"""One action of The Game of Shi, from a line of `shi.jsonl`."""

from tests.rules.shi.dojo import Dojo

JOKERS = {"JKR": "red_joker", "JKB": "black_joker"}


def set_up(case):
    """Returns a function that makes the case's choices, and reports what came of them."""
    sides = {role: case[role] for role in ("actor", "opponent")}
    dojo = Dojo(**{role: side["house"] for role, side in sides.items() if side["house"]})
    dojo.begin()
    director = dojo.director
    if not sides["actor"]["house"]:  # The narrator acts through a foe of no House.
        director.do("add_foe", name="actor")
    names = {role: role for role in sides}
    if not sides["opponent"]["house"]:
        names["opponent"] = "The narrator"
    ids = {role: dojo.who(name) for role, name in names.items()}
    chairs = {role: dojo.players.get(role, director) for role in sides}
    for role, side in sides.items():
        short = 3 - len(side["hand"])
        figures = {f"injuries:{ids[role]}": max(0, short), f"edge:{ids[role]}": int(short < 0)}
        director.do("set_figures", figures=figures)
        dojo.stack(names[role], " ".join(_cards(side["hand"])))
    declared = {"suit": case["suit"], "against": ids["opponent"], "combat": False}
    chairs["actor"].do("declare", who=ids["actor"], **declared)
    assert not dojo.chance.unused

    def play():
        for role, side in sides.items():
            cards = _cards(side["play"])
            named = {
                JOKERS[card]: written[3:] or None
                for card, written in zip(cards, side["play"], strict=True)
                if card in JOKERS
            }
            if side["hand"]:
                chairs[role].do("play", who=ids[role], cards=cards, **named)
        for role, side in sides.items():
            if side["discard"]:
                cards = _cards(side["play"] + side["discard"])[len(side["play"]) :]
                chairs[role].do("discard", who=ids[role], cards=cards)
        for role, chair in chairs.items():
            if any(offer.fixed["who"] == ids[role] for offer in chair.offers("stand")):
                chair.do("stand", who=ids[role])
        action = dojo.action
        return {
            "jutsu": [action.actor.jutsu, action.opponent.jutsu],
            "totals": [action.actor.total, action.opponent.total],
            "winner": {who: role for role, who in ids.items()}.get(action.verdict.winner),
            "detail": action.verdict.detail,
        }

    return play


def _cards(written):
    """The cases do not tell the jokers apart: the first is the red one."""
    jokers = iter(JOKERS)
    return [next(jokers, "JK") if card.startswith("JK") else card for card in written]
