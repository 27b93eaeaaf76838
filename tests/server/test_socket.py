"""One table over real sockets and a real Postgres."""

import asyncio

import msgpack
import pytest

from tests.server.kit import fight, refusal_of
from wirefu.client import Client, Dismissed, answer
from wirefu.protocol import limits
from wirefu.protocol.codec import JSON, MSGPACK
from wirefu.protocol.frames import Do, Goodbye, Refused, Welcome
from wirefu.protocol.refusal import Refusal
from wirefu.protocol.view import PresencePart, ScenePart
from wirefu.protocol.wushu import BoardPart, PoolsPart, SheetsPart


async def test_five_readies_in_one_instant_roll_once(venue):
    director, *players = await fight(venue, "Ann", "Bo", "Cy", "Di", "Ed")
    await asyncio.gather(*(player.do("wushu.ready") for player in players))
    assert len(await director.hears("the dice fall")) == 1
    assert director.seen.part(BoardPart).round == 2


async def test_two_taps_on_force_from_two_tabs_advance_once(venue):
    director, _ = await fight(venue, "Ann")
    tabs = [director, await venue.seat(director.link)]
    force, question = {"type": "force", "way": "roll"}, director.seen.question
    results = await asyncio.gather(*(t.send(force, question) for t in tabs), return_exceptions=True)
    assert [r.code for r in results if isinstance(r, Refusal)] == ["late"]
    assert director.seen.part(BoardPart).round == 2


async def test_a_directors_command_or_a_late_one_changes_nothing(venue):
    director, ann = await fight(venue, "Ann")
    question, narrate = ann.seen.question, answer(ann.offer("wushu.narrate"), text="I leap")
    assert (await refusal_of(ann.send({"type": "force", "way": "roll"}))).code == "forbidden"
    rolled = await director.do("force", way="roll")
    late = await refusal_of(ann.send(narrate, question))
    assert (late.code, "too late" in late.message) == ("late", True)
    assert (await ann.do("talk", text="Oops")).position == rolled.position + 1


@pytest.mark.parametrize(
    ("codec", "data", "cause"),
    [
        (MSGPACK, b"\xc1", "not msgpack"),
        (MSGPACK, b"\x91" * 5000, "nested too deeply"),
        (MSGPACK, b"\xdd\xff\xff\xff\xff", "exceeds"),
        (MSGPACK, msgpack.packb({"type": "shout"}), "shout"),
        (MSGPACK, msgpack.packb({"type": "do", "id": "1", "command": {"type": "win"}}), "win"),
        (JSON, b"{", "truncated"),
        (JSON, b"[" * 50000, "nested too deeply"),
        (JSON, b'{"type":"do","id":"1","command":{"type":"talk","text":7}}', "text"),
        (JSON, b'{"type":"do","id":"1","command":{"type":"talk","text":"","as":"x"}}', "as"),
    ],
    ids=range(9),
)
async def test_a_malformed_frame_is_refused_and_the_socket_lives(venue, codec, data, cause):
    [director] = await venue.table()
    wire = await venue.wire(director.link, codec)
    await wire.send_raw(data)
    refused = await wire.reply()
    assert (refused.code, cause in refused.message) == ("malformed", True), refused
    await wire.send(Do("next", {"type": "talk", "text": "Still here"}))
    assert (await wire.reply()).ack.position == wire.welcome.position + 1


async def test_a_resend_gets_its_first_acknowledgement_even_after_a_rewind(venue):
    director, ann = await fight(venue, "Ann")
    wire = await venue.wire(ann.link)
    talk = Do("talk", {"type": "talk", "text": "Once"})
    ready = Do("ready", answer(ann.offer("wushu.ready")), ann.seen.question)
    firsts = []
    for frame in (talk, ready):
        await wire.send(frame)
        firsts.append((await wire.reply()).ack)
    await director.hears("the dice fall")
    rewound = await director.do("rewind")
    for frame, first in zip((talk, ready), firsts, strict=True):
        await wire.send(frame)
        again = await wire.reply()
        assert (again.ack, again.position, again.lines) == (first, rewound.position, ())


async def test_the_countdown_rolls_by_itself(venue):
    director, ann = await fight(venue, "Ann")
    await director.do("set_countdown", seconds=1)
    await ann.do("wushu.ready")
    assert ann.seen.part(ScenePart).phase == "roll"
    assert ann.seen.status.countdown
    await ann.hears("the dice fall")
    assert ann.seen.part(PoolsPart).pools[0].dice == 0


async def test_a_seat_in_two_tabs_stays_present_until_both_leave(venue):
    director, ann = await venue.table("Ann")
    tab = await venue.seat(ann.link)
    await ann.__aexit__()
    await tab.do("talk", text="Still here")
    await director.hears("Still here")
    assert ann.seen.seat in director.seen.part(PresencePart).here
    await tab.__aexit__()
    await director.sees(lambda seen: ann.seen.seat not in seen.part(PresencePart).here)


async def test_only_its_secret_opens_a_seat(venue):
    director, ann = await venue.table("Ann")
    for guess in (ann.seen.seat, "Ann", director.seen.view["desk"]["invite"]):
        link = str(ann.link).replace(ann.link.token, guess)
        assert (await refusal_of(venue.seat(link))).code == "unauthorized"
    for name in ("ann", " ANN ", "A\u200bnn", "", "  "):
        refusal = await refusal_of(venue.seat(venue.founded.invite_link, name))
        assert refusal.code == "invalid"


async def test_a_reissued_link_ends_the_old_one(venue):
    director, ann = await venue.table("Ann")
    wire = await venue.wire(ann.link)
    ack = await director.do("reissue_link", seat=ann.seen.seat)
    assert await wire.reply() == Goodbye("This link no longer opens a seat here.", reconnect=False)
    with pytest.raises(Dismissed):
        await ann.sees(lambda seen: False)
    assert isinstance((await venue.wire(ann.link)).welcome, Refused)
    again = await venue.seat(str(ann.link).replace(ann.link.token, ack.secret))
    assert again.seen.seat == ann.seen.seat


async def test_story_pages_have_no_gaps_or_repeats(venue):
    director, ann = await venue.table("Ann")
    said = [f"Line {n}" for n in range(limits.PAGE_ENTRIES + 10)]
    await asyncio.gather(*(ann.send({"type": "talk", "text": text}) for text in said))
    late = await venue.seat(director.link)
    assert len(late.seen.lines) == limits.PAGE_ENTRIES
    while late.seen.since:
        assert await late.recall()
    assert [line.text for line in late.seen.lines if line.kind == "talk"] == said


async def test_resuming_sends_only_what_was_missed(venue):
    director, ann = await venue.table("Ann")
    position = (await ann.do("talk", text="Before")).position
    await director.do("talk", text="After")
    welcome = (await venue.wire(ann.link, JSON, since=position)).welcome
    assert isinstance(welcome, Welcome)
    assert (welcome.since, [line.text for line in welcome.lines]) == (position, ["After"])


async def test_a_slow_preview_comes_back_from_the_worker(venue):
    director, ann = await venue.table("Ann")
    await ann.do("pick_hero", hero="sample1")
    assert (await director.preview({"type": "start", "scene": "sample1"})).text
    assert (
        await refusal_of(ann.preview({"type": "start", "scene": "sample1"}))
    ).code == "forbidden"


async def test_summaries_are_written_once_anyone_wants_them(venue):
    founded = await venue.host.create("Friday")
    async with Client(founded.director_link, summaries=False) as director:
        await director.send({"type": "pick_hero", "hero": "sample1"})
        assert director.seen.part(SheetsPart).summary == ()
        async with Client(founded.invite_link, name="Ann") as reader:
            assert len(reader.seen.part(SheetsPart).summary) == 1
            await director.send({"type": "pick_hero", "hero": "sample2"})
            await reader.until(lambda seen: len(seen.part(SheetsPart).summary) == 2)
