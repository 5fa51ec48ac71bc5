"""A hero's life through Discord: the sheet, stress, wounds, gear and levels."""

from bot.actions.undo import Undone
from rules.campaigns.characters import SheetShown
from rules.games.superdead.game import SUPER_DEAD
from rules.games.superdead.harm.treatment import Treated
from rules.games.superdead.harm.wounds import Wounded
from rules.games.superdead.heroes.advancement import Improved
from rules.games.superdead.heroes.ammunition import Loaded
from rules.games.superdead.heroes.flaws import Resisted
from rules.games.superdead.heroes.gear import Sought
from rules.games.superdead.heroes.powers import PowerUsed
from rules.games.superdead.heroes.stress import Relieved, Stressed
from rules.games.superdead.model.clock import HOUR
from rules.games.superdead.rolls.saves import Saved
from rules.games.superdead.world.time_passing import BreathCaught, Recovered
from tests.support.meaning import assert_only_in, event, events, line_with, mentions
from tests.support.table import labels, options, text


async def test_a_sheets_buttons_roll_in_public_again_and_again(table):
    sheet = await table.volt.run("character show")
    for die in (1, 10):
        await table.volt.press(sheet, "Courage", die)
    await table.volt.pick(sheet, "Teleportation +1, 2 more dice", 6, 6, 6, 1, 1, 1, 1, 1)
    *saves, surge = table.public()[-3:]
    saved = [event(card, Saved) for card in saves]
    assert [(each.name, each.attribute, each.save.passed) for each in saved] == [
        ("Volt", "courage", True),
        ("Volt", "courage", False),
    ]
    used = event(surge, PowerUsed)
    assert (used.name, used.power, used.surge_dice, used.roll.total) == (
        "Volt",
        "Teleportation",
        2,
        4,
    )
    assert event(sheet, SheetShown).character.sheet.stress == 3
    assert labels(await table.brick.run("character show", character="Volt")) == []


async def test_the_fullest_sheet_fits_with_its_totals(table):
    for number in range(5):
        await table.volt.run("gear add", item=f"{number}{'_' * 49}", count=20)
    assert "100 items" in await table.volt.refused("gear add", item="Rope")
    long_names = [f"{number}{'*' * 40}" for number in range(20)]
    await table.volt.run(
        "character set", name="powers", value=", ".join(f"{n} +9" for n in long_names)
    )
    for field in ["flaws", "bonds", "traits", "stunts", "disfigurements"]:
        await table.volt.run("character set", name=field, value=", ".join(long_names))
    assert mentions(await table.volt.run("character show"), "100/10", "overloaded")
    assert "100/10" in text(await table.volt.run("gear list"))
    hit = await table.volt.run("damage", amount=1000)
    assert len(options(await table.volt.press(hit, "Soak…"))) == 25


async def test_each_way_to_meet_a_hit_shows_its_consequence(table):
    await table.volt.run("gear add", item="Bulletproof Vest")
    hit = await table.gm.run(
        "damage", amount=15, kind="firearms", source="Guard B", character="Volt"
    )
    assert table.pinged(hit) == {table.volt.id}
    assert labels(hit)[:3] == [
        "Take it: 3 wounds, wounded",
        "Armour: 2 wounds, hurt, armour destroyed",
        "Soak…",
    ]
    assert "isn't yours" in text(await table.brick.press(hit, "Take it: 3 wounds, wounded"))
    await table.restart(minutes=600)
    panel = await table.volt.press(hit, "Soak…")
    assert options(panel)[0] == ("Energy Control −2", "no wounds")
    await table.volt.pick(panel, "Energy Control −2", 4)
    wounded = event(hit, Wounded)
    assert (wounded.name, wounded.met.wounds) == ("Volt", 0)
    assert (wounded.durability, wounded.broken) == ([4], [])
    assert line_with(hit, "Bulletproof Vest", 4)
    sheet = await table.volt.run("character show")
    assert event(sheet, SheetShown).character.sheet.powers[0].soaked == 2
    assert line_with(sheet, "Energy Control", "+1", "+3")
    await table.gm.undo()
    assert "Soak…" in labels(hit)
    assert events(table.public()[-1], Undone)


async def test_armour_lost_to_the_wounds_past_it_does_not_blame_its_die(table):
    await table.volt.run("gear add", item="Bulletproof Vest")
    held = await table.volt.run("damage", amount=5, kind="firearms")
    await table.volt.press(held, "Armour: no wounds", 4)
    hit = await table.volt.run("damage", amount=15, kind="firearms")
    await table.volt.press(hit, "Armour: 2 wounds, hurt, armour destroyed", 4)
    wounded = event(hit, Wounded)
    assert (wounded.met.absorbed, wounded.broken) == (
        [("Bulletproof Vest", 1)],
        ["Bulletproof Vest"],
    )
    assert_only_in(held, 4, hidden_from=[hit])


async def test_a_press_on_a_hit_is_one_http_call_and_a_double_tap_lands_once(table):
    hit = await table.volt.run("damage", amount=10)
    before = len(table.requests)
    async with table.all_at_once():
        for _ in range(2):
            await table.volt.member.click(hit, label="Take it: 2 wounds, hurt")
    assert (table.sheet("Volt")["wounds"], len(table.requests) - before) == (2, 2)
    await table.gm.run("gm scene", name="The roof")
    assert event(table.public()[-1], BreathCaught).names == ["Volt"]


async def test_a_stale_choice_never_spends_the_wrong_gear(table):
    for item in ["Rope", "Riot Gear", "Makeshift Armor"]:
        await table.volt.run("gear add", item=item)
    hit = await table.volt.run("damage", amount=5, kind="melee")
    async with table.all_at_once():
        await table.volt.member.slash(table.channel, "gear drop", item="Rope")
        late = await table.volt.member.click(hit, label="Armour: no wounds")
    assert "has changed" in text(late.response)
    await table.volt.run("power soak", power="tele", armour=False)
    wounded = event(hit, Wounded)
    assert wounded.met.soaked == [("Teleportation", 1)]
    assert [(power.rank, power.base_rank) for power in wounded.powers] == [(0, 1)]


async def test_wounded_then_treated_then_healed_by_time(table):
    hit = await table.volt.run("damage", amount=15)
    await table.volt.press(hit, "Take it: 3 wounds, wounded")
    await table.volt.press(hit, "Name the injury", 7)
    card = await table.brick.run("treat", 2, patient="Volt")
    assert event(card, Treated).minutes == 28 * HOUR
    assert line_with(card, "Broken Bone", 28)
    saved = event(await table.volt.run("save", 1, attribute="athletics"), Saved)
    assert saved.reminders == ["lingering"]
    await table.gm.press(await table.gm.run("time advance", by="28h"), "Run through")
    recovered = event(table.public()[-1], Recovered)
    assert (recovered.name, recovered.injuries) == ("Volt", ["Broken Bone"])


async def test_the_fifth_wound_waits_for_the_player_and_grief_for_the_gm(table):
    await table.brick.run("stress bond", 2, name="volt")
    for label, dice in [("Survive, disfigured (3 left)", [2]), ("Die", [])]:
        hit = await table.volt.run("damage", amount=25)
        await table.volt.press(hit, "Take it: 5 wounds, disfigured or dead")
        choice = table.public()[-1]
        await table.restart(minutes=7 * 24 * 60)
        assert table.sheet("Volt")["end"] is None
        await table.volt.press(choice, label, *dice)
    assert "New hero" in labels(table.public()[-1])
    assert table.sheet("Volt")["disfigurements"] == ["Facial Scar"]
    assert "Volt is dead" in await table.volt.refused("power use")
    assert table.sheet("Brick")["stress"] == 0
    await table.gm.press(table.gm.dms[-1], "They know: 5 stress", 1, 8)
    stressed = event(table.public()[-1], Stressed)
    assert (stressed.name, stressed.cracked) == ("Brick", True)


async def test_stress_flaws_and_stunts(table):
    volt = table.volt
    assert event(await volt.run("stress take", 1, 7, points=5), Stressed).cracked
    assert list(await volt.suggestions("stress indulge", "flaw")) == ["Arrogant", "Reckless"]
    assert event(await volt.run("stress indulge", flaw="reck"), Relieved).uncracked
    assert "today" in await volt.refused("stress indulge", flaw="Arrogant")
    resisted = event(await volt.run("stress resist", 6, flaw="Arrogant"), Resisted)
    assert (resisted.flaw, resisted.saved.save.passed) == ("Arrogant", True)
    used = event(await volt.run("power stunt", 6, 6, 6, 1, stunt="Jump start"), PowerUsed)
    assert (used.stunt, used.roll.total) == ("Jump start", 6)
    assert event(await volt.run("save", 1, attribute="courage"), Saved).reminders == ["burdened"]
    relieved = event(await volt.run("stress shed", points=9), Relieved)
    assert (relieved.before, relieved.stress) == (5, 0)


async def test_suppression_until_the_gm_lifts_it(table):
    await table.gm.run("power suppress", character="Volt", ranks=4)
    assert "incapacitated" in await table.volt.refused("power use")
    await table.gm.run("power suppress", character="Volt", ranks=0)
    assert event(await table.volt.run("power use", 1, 1, 1), PowerUsed).roll.total == 3


async def test_gear_is_found_traded_given_fired_and_reloaded(table):
    volt = table.volt
    assert event(await volt.run("gear scavenge", 5, 1), Sought).found.name == "Axe"
    traded = event(await volt.run("gear barter", 3, offer="axe", want="handgun"), Sought)
    assert (traded.paid, traded.found.name) == ("Axe", "Handgun")
    await table.brick.run("gear add", item="9mm magazine (20)")
    await table.brick.run("gear give", item="9mm", to="Volt")
    assert line_with(await volt.run("gear fire", 1, 1, 10), "Handgun", 14, 15)
    reloaded = await volt.run("gear reload")
    assert line_with(reloaded, "Handgun", "20/20")
    assert event(reloaded, Loaded).spares == 1
    assert line_with(await volt.run("gear list"), "9mm", 14, 15)
    assert "only 1" in await volt.refused("gear drop", item="Handgun", count=2)


async def test_a_gms_own_gear_works_like_the_books(table):
    assert "damage" in await table.gm.refused("gear invent", name="Nail Bat", damage="lots")
    assert "what it stops" in await table.gm.refused("gear invent", name="Pads", armour=1)
    await table.gm.run("gear invent", name="Hockey Pads", armour=2, stops="melee", durability=4)
    assert list(await table.gm.suggestions("gear add", "item", "hockey")) == [
        "Hockey Pads (unique)"
    ]
    await table.volt.run("gear add", item="hockey pads")
    await table.gm.run("gear forget", item="Hockey")
    assert "Armour: no wounds" in labels(await table.volt.run("damage", amount=10, kind="melee"))
    assert mentions(await table.volt.run("gear catalogue"), 60)


async def test_experience_then_a_level_in_three_presses(table):
    assert "takes 300" in await table.volt.refused("levelup")
    assert "Rescuing survivors (100 to 200)" in await table.gm.suggestions("gm xp", "reason")
    await table.gm.run("gm xp", amount=600, reason="Rescuing survivors")
    award = table.public()[-1]
    assert line_with(award, 100, 200)
    menu = await table.volt.press(award, "Level up")
    assert len(options(menu)) == 9
    await table.volt.pick(menu, "Improve a power")
    await table.volt.pick(menu, "Energy Control")
    improved = event(table.public()[-1], Improved)
    assert (improved.name, improved.level, improved.improvement) == ("Volt", 2, "rank")
    assert line_with(table.public()[-1], "Energy Control", 4)

    menu = await table.volt.run("levelup")
    assert mentions(dict(options(menu))["Improve a power by 1"], 5)
    assert line_with(menu, "🚫", 5)
    assert "recently" in text(await table.volt.pick(menu, "Improve a power"))
    await table.volt.submit(await table.volt.choose(menu, "Two new powers"), "Flight", "Glow")
    assert [power["base_rank"] for power in table.sheet("Volt")["powers"]] == [4, 1, 1, 1]
    await table.brick.pick(await table.brick.run("levelup"), "Clear all stress")
    improved = event(table.public()[-1], Improved)
    assert (improved.name, improved.level) == ("Brick", 2)


async def test_why_explains_the_rule_and_marks_what_is_ours(table):
    card = await table.volt.run("power surge", 1, 2, 3, 4, 1)
    why = await table.brick.press(card, "Why?")
    assert why.ephemeral
    ruling = SUPER_DEAD.rulings["surge"]
    assert mentions(why, ruling.title, ruling.book)
    assert "Our ruling:" in text(why)
