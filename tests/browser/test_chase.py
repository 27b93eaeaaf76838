"""A chase with a passenger, a defence, a ram and an event, to its end, by taps and typing alone.

The server's dice are real, so it expects only what holds however they fall.
"""

import re

from playwright.sync_api import expect

SHOVE = "I swing wide round the fish cart, and come back broadside."
ENDING = "The ferry's ramp lifts with a yard to spare."


def test_a_chase_to_its_end(evening):
    dana = evening.director("chase")
    ana = evening.player("Ana", "Kit Marlowe")
    ben = evening.player("Ben", "Rosa Quill", phone=False)
    dana.tap("Action! Start The Harbour Road")

    road = ana.page.get_by_role("region", name="The road")
    expect(road.locator(".token", has_text="Kit Marlowe")).to_contain_text("with Rosa Quill")
    expect(road).to_contain_text("2 × Black sedans")
    expect(ana.phase).to_be_visible()
    dana.tap("Start the chase")
    expect(ana.page.get_by_role("region", name="The shot counter")).to_contain_text("Rosa Quill")

    passenger_shoots(dana, ben)
    driver_defends(dana, ana)
    driver_rams(dana, ana)

    tram_crosses(dana, ana)
    quarry_arrives(dana)
    for screen in (ana, ben):
        expect(screen.story.locator("[data-line]").last).to_contain_text("The quarry gets away")
        expect(screen.story).to_contain_text(ENDING)
    expect(road).to_have_count(0)


def put_first(dana, name, shot):
    dana.power("Reorder the shots")
    dana.dialog.get_by_role("radio", name=name).check()
    dana.dialog.get_by_role("spinbutton", name="Shot").fill(str(shot))
    dana.confirm()


def choose(screen, action):
    screen.tray.get_by_role("radio", name=re.compile(f"^{action}")).check()


def roll(screen):
    screen.tap(screen.tray.locator(".form-end button"))


def passenger_shoots(dana, ben):
    put_first(dana, "Rosa Quill", 30)
    choose(ben, "Shotgun")
    expect(ben.tray.locator(".form-end")).to_contain_text(re.compile(r"Attack: \d+%, 4 shots"))
    ben.tap(ben.tray.get_by_text("Not possible now"))
    expect(ben.tray).to_contain_text("Only the driver can do that.")
    ben.audit()
    ben.shot("chase-passenger")
    roll(ben)
    expect(dana.story).to_contain_text(re.compile(r"Rosa Quill: Guns 15 .* against 9"))


def driver_defends(dana, ana):
    put_first(dana, "The Chauffeur", 32)
    choose(dana, "Make 'em Lose It")
    dana.shot("chase-director")
    roll(dana)
    defend = ana.tray.get_by_role("button", name=re.compile("^Defend Their chance is 22%"))
    expect(defend).to_be_visible()
    ana.audit()
    ana.shot("chase-defence")
    ana.tap(defend)
    expect(ana.story).to_contain_text("against 15 + 3 (defence)")


def driver_rams(dana, ana):
    put_first(dana, "Kit Marlowe", 34)
    choose(ana, "Ram")
    chance = ana.tray.locator(".form-end")
    ana.tray.get_by_role("checkbox", checked=True).uncheck()
    ana.tray.get_by_role("checkbox", name="The Chauffeur's Limousine").check()
    expect(chance).to_have_text("Ram: 57%, 3 shots")
    desperate = ana.tray.get_by_role("checkbox", name="Desperate Move")
    desperate.check()
    expect(chance).to_have_text("Ram: 84%, 3 shots")
    expect(ana.tray).to_contain_text("you drop to Pep 0 and are left behind")
    ana.composer.fill(SHOVE)
    for part in (ana.composer, chance):
        expect(part).to_be_in_viewport(ratio=1)
    ana.audit()
    ana.shot("chase-ram")
    desperate.uncheck()
    roll(ana)
    dana.tap(dana.tray.get_by_role("button", name=re.compile("^Take it")))
    expect(ana.story).to_contain_text(SHOVE)
    expect(ana.story).to_contain_text(re.compile(r"Ram into .*Kit Marlowe: Drive 15 .* against 15"))
    expect(ana.composer).to_have_value("")
    ana.shot("chase-rammed")
    ana.show("Board")
    ana.shot("chase-board")
    ana.show("Story")


def tram_crosses(dana, ana):
    expect(dana.story).to_contain_text(re.compile(r"Kit Marlowe: Drive 15 .* against 15"))
    set_pieces = dana.tray.locator("details", has_text="Spring something")
    if set_pieces.get_attribute("open") is None:
        dana.tap(set_pieces.locator("summary"))
    dana.shot("chase-set-pieces")
    dana.tap("A tram crosses")
    expect(ana.story).to_contain_text(re.compile(r"Kit Marlowe: Drive 15 .* against 9: "))


def quarry_arrives(dana):
    dana.power("Set the terms")
    dana.dialog.get_by_role("spinbutton").fill("1")
    dana.confirm()
    dana.power("End the sequence")
    dana.confirm()
    expect(dana.phase).to_contain_text("Finish")
    dana.write(ENDING)


def test_set_pieces_and_bots_are_one_tap_away(evening):
    dana = evening.director("chase")
    dana.power("Take a ready-made hero", within=dana.board)
    dana.tap(dana.dialog.get_by_role("radio", name="Kit Marlowe"))
    dana.confirm()
    dana.tap("Action! Start The Harbour Road")

    dana.tap("A late start The heroes, 2")
    expect(dana.story).to_contain_text("Kit Marlowe's Muscle car starts late, at Pep 7")
    dana.tap("Over the horizon The heroes")
    expect(dana.story).to_contain_text("Kit Marlowe's Muscle car comes over the horizon, at Pep 4")
    dana.shot("chase-line-up")

    dana.tap("Adjust: A late start")
    dana.tap(dana.dialog.get_by_role("radio", name="The Chauffeur's Limousine"))
    dana.dialog.get_by_role("spinbutton").fill("9")
    expect(dana.desk).to_contain_text("Bot plays The Chauffeur")
    dana.confirm()
    expect(dana.board).to_contain_text("Out of the chase")
    expect(dana.desk).not_to_contain_text("Bot plays The Chauffeur")

    for piece in ("More goons", "Traffic police"):
        dana.tap(piece)
        expect(dana.board).to_contain_text(piece)
    dana.tap("Bot plays the opposition")
    dana.tap("Take back Black sedans")
    expect(dana.desk).to_contain_text("Bot plays Black sedans")


def test_on_a_short_phone_the_moves_unfold_from_their_top(evening):
    dana = evening.director("chase")
    ana = evening.player("Ana", "Kit Marlowe", viewport={"width": 360, "height": 600})
    dana.tap("Action! Start The Harbour Road")
    dana.tap("Start the chase")
    put_first(dana, "Kit Marlowe", 30)
    ana.tray.locator("[data-command='chase.hold']").scroll_into_view_if_needed()
    actions = ana.tray.get_by_role("group", name="Action")
    expect(actions).not_to_be_in_viewport()

    put_first(dana, "The Chauffeur", 32)
    expect(actions).to_have_count(0)
    put_first(dana, "Kit Marlowe", 34)
    expect(actions).to_be_in_viewport()
