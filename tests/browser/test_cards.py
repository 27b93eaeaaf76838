"""A tournament of Shi and a Dramatic Action of Monkey, to their ends, by taps and typing alone.

Whoever has something to do does it, until the scene is over, however the cards fall.
"""

import re

from playwright.sync_api import expect

_MOMENT = """() => [
  document.querySelector(".awaited [role=status]").lastChild.textContent,
  [...document.querySelectorAll("[data-line]")].at(-1).dataset.line,
].join()"""

_OWED = """() => {
  if (!document.querySelector(".awaited .badge")) return null;
  if (document.querySelector(".house")) return "house";
  const form = document.querySelector(".tray form") ?? document.querySelector(".composer");
  return form.dataset.command.split(".")[1];
}"""

_PLACEHOLDER_FITS = """(box) => {
  const twin = box.cloneNode();
  twin.value = box.placeholder;
  box.after(twin);
  const fits = twin.scrollHeight <= box.clientHeight;
  twin.remove();
  return fits;
}"""


def turns(game, screens):
    """Each screen that owes a move, with that move. The caller makes it, with one command."""
    met, moment = set(), screens[0].page.evaluate(_MOMENT)
    while "start a scene" not in moment:
        for screen in screens:
            screen.page.wait_for_function(f"now => ({_MOMENT})() === now", arg=moment)
            if move := screen.page.evaluate(_OWED):
                break
        assert move, f"Nobody is asked to move. {moment}"
        if (move, screen.phone) not in met:
            met.add((move, screen.phone))
            screen.shot(f"{game}-{move}")
            if screen.phone:
                expect(screen.page.locator(".composer")).to_be_in_viewport(ratio=1)
                assert screen.composer.evaluate(_PLACEHOLDER_FITS)
            if screen.phone and move == "play":
                screen.audit()
        yield screen, move
        screen.page.wait_for_function(f"then => ({_MOMENT})() !== then", arg=moment)
        moment = screen.page.evaluate(_MOMENT)


def no_countdown(director):
    director.power("Set the countdown")
    director.dialog.get_by_role("spinbutton", name="Seconds").fill("0")
    director.confirm()


def submit(screen):
    screen.tap(screen.tray.locator(".form-end button").first)


def tell(screen, text):
    screen.composer.fill(text)
    screen.tap(screen.send)


def test_a_tournament_of_four_to_its_champion(evening):
    dana = evening.director("shi")
    no_countdown(dana)
    seats = {"Ana": "Kestrel", "Ben": "Suzume", "Cho": "Ink", "Dev": "Old Radish"}
    players = [evening.player(name, hero, phone=name != "Ben") for name, hero in seats.items()]
    dana.tap("Action! Start The Empty Cushion")
    expect(dana.status).to_contain_text("to choose a House")

    discarded = False
    for screen, move in turns("shi", [*players, dana][::-1]):
        if move == "house":
            screen.tap(screen.tray.locator(".house:not([aria-disabled=true])").first)
        elif move == "play":
            play_in_shi(screen)
        elif move == "stand" and not discarded:
            discarded = True
            screen.tap(screen.tray.locator(".in-hand").first)
            expect(screen.tray.locator(".form-end button")).to_have_text(re.compile(r"for \d"))
            submit(screen)
        elif move in ("stand", "hold"):
            submit(screen)
        else:
            tell(screen, "I balance nine bowls on a reed, and bow.")

    for screen in (dana, players[0]):
        expect(screen.story.locator("[data-line]").last).to_contain_text("is the champion")
    expect(dana.story).to_contain_text("discards 1 card")
    for house in ("Shadow", "Song", "Sand", "Savori"):
        expect(dana.board).to_contain_text(f"House {house}")


def play_in_shi(screen):
    """The total under a card is the one that the server previews for it."""
    first = screen.tray.locator(".in-hand").first
    screen.tap(first)
    total = first.locator("small").inner_text()
    expect(screen.tray.locator(".form-end button")).to_have_text(f"Play for {total}")
    if (suggestions := screen.tray.locator(".suggestion")).count():
        screen.tap(suggestions.first)
        assert screen.tray.locator(".in-hand[aria-pressed=true]").count() > 1
        screen.shot("shi-suggested")
    submit(screen)


def test_a_ninja_names_a_joker(rigged, chance):
    dana = rigged.director("shi")
    no_countdown(dana)
    ana = rigged.player("Ana", "Kestrel")
    dana.tap("Action! Start The Recipe Thief")
    ana.tap(ana.tray.get_by_role("button", name="House Song"))
    chance.next("JKR", "9H", "2C")
    expect(ana.page.get_by_role("combobox", name="Suit")).to_have_value("H")
    tell(ana, "I ask after his mother.")

    ana.tap(ana.tray.get_by_role("button", name="red joker"))
    ana.tap(ana.tray.get_by_role("button", name="9 of hearts"))
    name = ana.tray.get_by_role("combobox", name="The red joker stands for")
    expect(name).to_have_value("KH")
    best = ana.tray.get_by_role("button", name="Mastery: 24")
    expect(best).to_have_attribute("aria-pressed", "true")
    name.select_option("5H")
    expect(best).to_have_attribute("aria-pressed", "false")
    expect(ana.tray.locator(".form-end button")).to_have_text("Play for 14")
    ana.shot("shi-joker")
    submit(ana)
    expect(dana.story).to_contain_text("a joker as 5♥")


def test_two_against_one_to_the_third_strike(rigged, chance):
    dana = rigged.director("monkey")
    no_countdown(dana)
    ana = rigged.player("Ana", "Sister Magpie")
    ben = rigged.player("Ben", "General Turnip", phone=False)
    dana.tap("Action! Start The Toll at Weeping Ford")
    expect(ana.page.get_by_role("list", name="Strikes").get_by_role("listitem")).to_have_count(3)
    expect(ana.page.locator(".chance")).to_have_text(re.compile(r"About \d+% to win"))

    chance.next("JKR", "2C", "3C", "4C", "5C", "8S", "2S", "3S", "4S", "5S", "6S", "7S", "7H")
    ana.write("Is it me?", mode="Talk")
    expect(ana.page.locator(".mode.beckons")).to_have_text("Your turn")
    ana.shot("monkey-talking")
    ana.tap("Your turn")
    expect(ana.page.locator(".mode.beckons")).to_have_count(0)
    tell(ana, "I borrow his whiskers.")
    expect(dana.phase).to_have_text("Answer")
    tell(dana, "I sneeze.")
    joker = ana.tray.get_by_role("button", name="red joker Yang")
    expect(joker).to_have_attribute("aria-pressed", "true")
    expect(ana.tray.locator(".form-end button")).to_have_text("Play 20, Cheeky")
    expect(dana.phase).to_have_text("Play")

    for screen, move in turns("monkey", [dana, ben, ana]):
        if move == "play":
            call_on_an_attitude(screen)
        elif move == "narrate" and screen.phase.inner_text().lower() == "resolve":
            colour = screen.page.locator(".cue").get_attribute("data-tone").capitalize()
            asked = re.compile(f"Tell a {colour} (victory|defeat), showing")
            expect(screen.composer).to_have_attribute("placeholder", asked)
            actor = screen.page.locator(".place-name").first.text_content()
            expect(screen.board.locator(".acting")).to_have_attribute("aria-label", actor)
            tell(screen, "The river goes one way, and I go the other.")
        else:
            tell(screen, "I roll up my sleeves, and then my other sleeves.")

    expect(ana.story).to_contain_text("Sister Magpie wins, resoundingly")
    expect(ana.story.get_by_role("img", name="red joker").first).to_be_attached()
    expect(ana.story).to_contain_text("has 3 Strikes, and is out")
    expect(ana.story.locator("[data-line]").last).to_contain_text(
        re.compile("Immortals (win|lose)")
    )


def call_on_an_attitude(screen):
    """Everyone here has one of each colour, and is offered only the one that fits."""
    colour = screen.tray.locator(".in-hand[aria-pressed=true] small").inner_text().lower()
    expect(screen.tray.locator(".calls")).to_have_attribute("data-tone", colour)
    expect(screen.tray.locator(".call")).to_have_attribute("aria-pressed", "true")
    submit(screen)
