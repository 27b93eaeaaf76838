"""Reading what an offer lets a mind choose."""

from wirefu.protocol.prompt import Choice, Offer, Pick


def open_choices(offer: Offer, name: str) -> list[Choice]:
    """What can be picked for one field. Nothing, if the offer has no such field."""
    picks = (field for field in offer.fields if field.name == name and isinstance(field, Pick))
    return [choice for pick in picks for choice in pick.choices if not choice.unavailable]
