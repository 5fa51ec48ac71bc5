"""Short games that between them show every button, menu and form. Each has its own channel."""

from tests.support.games import armies, squad, undead
from tests.support.games.no_gm import give_power
from tests.support.pictures import picture
from tests.support.record import kick_off
from tests.support.releases import holding, use
from tests.support.table import controls, labels
from tests.support.voices import say


async def keeping(table, crawler):
    gm, volt, run = table.gm, table.volt, crawler.run
    await volt.run("play")
    crawler.witness.fresh()
    await table.begin()
    await run(volt, "help")
    await run(volt, "privacy")
    await run(gm, "session start")
    await crawler.press(gm, "Post")
    await run(volt, "play")
    await run(gm, "play")
    await run(volt, "session lines", veil="Spiders")
    await run(gm, "session lines")
    await run(gm, "note add", title="Ferry", text="It leaves at dawn", file=picture())
    await run(gm, "note show", note="Ferry")
    await run(gm, "note list")
    await run(gm, "note search", words="dawn")
    await run(gm, "timer start", label="Patrol", time="3 beats")
    await run(gm, "timer start", label="Fuse", time="2m")
    await run(gm, "supplies start", scenario="action")
    await run(gm, "table list")
    await run(volt, "roll", dice="1d6")
    await run(volt, "roll", dice="1d6", private=True)
    await run(gm, "gm screen")
    await run(gm, "gm undo")
    await run(gm, "session end")
    await run(gm, "campaign delete")
    await gm.submit(await gm.invoke("table add", name="Gaps"), "Gaps", "1-2 Beans\n4 Batteries")
    await gm.run(
        "table add", name="Gear", file=("gear.csv", b"Item,Weight,Cost\nRope,10,1\nTent,20,2")
    )
    post = await say(volt, "Who is there?")
    await volt.right_click(post, "Edit")
    await volt.right_click(post, "Delete")
    await volt.submit(await volt.invoke("say"), "A long tale. [[2d]]x [[?]]")
    await volt.choose(await volt.run("play"), "…")


async def long_lists(table, _crawler):
    gm = table.gm
    await table.begin()
    for number in range(11):
        await gm.run("character random", name=f"Extra {number}")
        await gm.run("macro save", name=f"Blow {number}", dice="1d6")
        await gm.run("note add", title=f"Door {number}", text="It is locked")
        await gm.run("plot clue", text=f"Footprint {number}")
        await gm.run("timer start", label=f"Patrol {number}", time="3 beats")
    for command in ["character list", "macro list", "plot show", "timer list"]:
        await gm.run(command)
    await gm.run("note search", words="locked")
    await gm.run("table list", name="Flaws")


async def mishaps(table, _crawler):
    gm = table.gm
    await table.begin()
    shut = await table.thread("shut", private=True, with_the_bot=False)
    await gm.at(shut).run("timer start", label="Fuse", time="1m", secret=False)
    await table.delete(shut)
    await gm.run("campaign move")
    await gm.run("play")
    await gm.run("gm screen")
    await kick_off(gm, 1, stakes=True, character="Volt")
    await table.wait(minutes=60)
    await table.volt.run("zombie noise", 3, 2, 5, level="gunfire")
    await table.wait(minutes=6, seconds=40)
    await gm.run("play")
    await table.wait(minutes=1)


async def heroes(table, crawler):
    gm, volt, brick, run = table.gm, table.volt, table.brick, crawler.run
    await table.begin()
    await run(volt, "character show")
    await run(volt, "gear add", item="Handgun")
    await run(volt, "gear list")
    await run(volt, "gear catalogue")
    await run(volt, "stress bond", name="Zoë")
    await run(gm, "gm ask", attribute="courage")
    await run(gm, "gm xp", amount=1000)
    await run(volt, "levelup")
    await run(gm, "gm npc", name="Boss", like="criminal")
    await run(volt, "zombie bite", 6, 4)
    await run(gm, "zombie infections")
    await run(gm, "time rest", who="Volt")
    await run(gm, "time rest")
    await run(volt, "character set", name="background", value="Nurse")
    await run(volt, "save", 6, attribute="athletics")
    await run(volt, "save", attribute="personality", difficulty="extremely hard")
    await run(brick, "damage", amount=15)
    await run(volt, "damage", amount=25)
    await crawler.press(volt, "Take it: 5 wounds, disfigured or dead")
    await run(volt, "character show")


async def the_builder(table, crawler):
    volt = table.volt
    await table.gm.run("campaign start")
    card = await volt.run("character create", 1, 1, 1, 2)
    await volt.press(card, "Start over")
    await volt.press(card, "Keep my hero")
    while "Write in" not in labels(card):
        await volt.press(card, "Roll for me")
        if "Next" in labels(card):
            await volt.press(card, "Next")
    await crawler.crawl()


async def a_turning(table, crawler):
    gm = table.gm
    await table.begin()
    await table.brick.run("stress bond", name="Volt")
    await gm.run("gm npc", name="Botanist", like="scientist")
    await gm.run("combat start", foes="scientist", allies="Botanist")
    await gm.run("zombie bite", 1, target="Volt")
    await gm.press(await gm.run("play"), "Turn now")
    await table.volt.press(holding(table, "Play an ally"), "Play an ally")
    await crawler.run(gm, "play")


async def a_rest(table, crawler):
    gm, volt = table.gm, table.volt
    await table.begin()
    await gm.run("map add", name="Mill")
    await gm.run("map here", place="Mill")
    await gm.run("map safehouse", place="Mill")
    await volt.run("gear add", item="Handgun")
    await volt.run("map safehouse")
    await volt.run("gear stash", item="Handgun")
    await volt.run("map safehouse")
    await gm.press(await gm.run("time rest"), "Run through")
    await gm.fill(crawler.holding(gm, "Wake them…"), "Wake them…", "3h")


async def world(table, crawler):
    gm, run = table.gm, crawler.run
    await table.begin()
    await run(gm, "world setting", name="Fellsmore")
    await run(gm, "map travel", to="hospital")
    await run(gm, "plot clue", text="The mayor lied")
    await run(gm, "plot timeline", text="The dam bursts", after="1h")
    await run(gm, "plot show")
    await run(gm, "time advance", by="2h")
    await run(gm, "zombie noise", 2, 3, 3, 4, 5, level="gunfire", night=True)


async def fights(table, crawler):
    gm, volt, run = table.gm, table.volt, crawler.run
    await table.begin()
    await run(gm, "combat start", foes="3 zombies, criminal", hidden="scientist", feet=5)
    await run(gm, "combat next")
    await run(volt, "attack")
    await run(gm, "combat resolve", *[1] * 3)


async def rulings(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("combat start", foes="2 criminals, 12 zombies, 8 zombies")
    await gm.run("combat set", 10, who="Criminal A", name="wounds", value="9")
    await gm.run("combat remove", who="Brick")
    await gm.press(table.board, "GM: View")


async def a_wild_surge(table, _crawler):
    gm, volt = table.gm, table.volt
    await table.begin()
    await gm.run("character set", character="Volt", name="cracked", value="yes")
    await gm.run("character set", character="Volt", name="stress", value="4")
    await gm.run("combat start", foes="scientist")
    await gm.run("combat remove", who="Brick")
    await gm.run("combat next")
    await volt.run("attack", **{"with": "Energy Control"})
    await gm.run("combat resolve", 1, 3, 8, 10, 6, 6, 6, 6, 6, 1)


async def a_feat(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("zombie horde", size=45, range="near")
    await table.volt.press(table.board, "Stay and use a power")
    await gm.run("combat resolve")


async def a_duel(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("gm npc", name="Vibora", field="powers", value="Senses +9")
    await gm.run("combat start", foes="Vibora", feet=60, hidden="scientist")
    await gm.pick(await gm.press(table.board, "GM: View"), "hidden")
    await gm.run("combat remove", who="Brick")
    await gm.press(
        await gm.pick(await gm.press(table.board, "GM: View"), "Volt"), "Call a Super Phase"
    )
    for _ in range(3):
        await gm.run("combat resolve")


async def an_injury(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("character set", character="Volt", name="wounds", value="2")
    await gm.run("combat start", foes="crime lord", feet=5)
    await gm.run("combat remove", who="Brick")
    for _ in range(5):
        await gm.run("combat resolve")


async def a_free_shot(table, _crawler):
    await table.begin()
    await table.volt.run("gear add", item="Handgun")
    await table.gm.run("combat start", foes="criminal")
    await table.gm.run("combat opportunity", who="Criminal")


async def a_horde(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("zombie horde", 1, 1, size=45, range="close")
    await table.brick.press(table.board, "Run")
    await gm.press(table.board, "GM: Next", 3, 6, 9, 1)
    await gm.run("zombie flee", 1)
    await table.volt.press(table.board, "Fight")
    await gm.press(table.board, "GM: Resolve")


async def a_showdown(table, _crawler):
    gm = table.gm
    await table.begin()
    await gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    await gm.run("showdown start", foes="Vibora", first="Volt")
    await table.volt.press(table.board, "Act", 8, 8)


async def zombie_squad(table, crawler):
    gm, ada, run = table.gm, table.volt, crawler.run
    await squad.begin(table)
    await run(gm, "gm xp", amount=500)
    await run(ada, "character show")
    await gm.run("campaign rules", name="headshots", value="on")
    await run(gm, "gm ask", attribute="health")
    await ada.run("squad hurt", damage=2)
    await run(gm, "squad fight", 9, 2, zombie="Typical", count=2)
    await crawler.press(ada, "Attack", 4, 6)
    await crawler.press(gm, "GM: Zombies' turn", 5, 4, 2, 1, 3)
    await run(gm, "squad end")
    await gm.run("squad rounds")
    await gm.run("squad infections")
    card = await ada.run("character create")
    for pick in ["Survival", "Health", "Persona", "Weapon", "Medicine"]:
        card = await ada.press(card, pick)
    await ada.member.click(card, label="Finish")
    await ada.invoke("character create", paper=True)


async def unknown_armies(table, crawler):
    gm, ada, run = table.gm, table.volt, crawler.run
    await armies.begin(table)
    await run(ada, "character show")
    await run(gm, "armies hurt", 99, character="Ada", damage=9, contact="bite")
    await run(gm, "armies hideout", rating=30, handles=1)
    await run(ada, "armies attack", 12, weapon="handgun")
    await run(gm, "armies horde", 9, rating=64)
    await run(gm, "armies hurt", character="Bo", damage=9, dodge=True)
    await run(gm, "armies fight", count=2)
    await gm.press(table.board, "GM: Skip")
    await gm.press(table.board, "GM: Skip")
    await run(gm, "gm ask", attribute="Notice")
    await run(ada, "armies check", 90, skill="Notice")
    await run(ada, "armies stress", 90, meter="violence", rank=2)


async def an_escape(table, _crawler):
    await armies.begin(table)
    await table.gm.run("armies horde", rating=20)
    await table.volt.press(table.latest("Horde:"), "Run", 1)


async def a_flight(table, crawler):
    gm, ada = table.gm, table.volt
    await armies.begin(table)
    await gm.run("supplies start", scenario="action", **armies.STOCKED)
    await gm.run("armies hurt", 99, character="Bo", damage=9, contact="bite")
    await gm.run("armies hideout", rating=10)
    await gm.run("armies horde", 9, rating=60)
    await ada.run("armies feel", feeling="steady hands", points=10, about="Bo")
    await ada.press(table.latest("Horde:"), "Add to a roll…")
    await gm.run("armies noise", 30, 3, 12)
    await gm.run("armies flee")
    await crawler.press(gm, "GM: roll the rest", 81, 90, 5, 5)
    await ada.run("character set", name="obsession skill", value="Notice")
    await ada.run("armies search", 34)
    await gm.run("armies expose", 100, character="Ada", exposure="bite")
    await gm.run("armies fester", 97, 14)
    card = await ada.run("character create")
    card = await ada.fill(card, "Isolation", "Cy", "60 55 55 50", "Water", "Liars", "Dogs")
    await ada.member.click(card, label="Choose skills")


async def undead_awakening(table, crawler):
    gm, vesper, run = table.gm, table.volt, crawler.run
    await undead.gather(table)
    await gm.invoke("conquest setup")
    await run(gm, "conquest setup", *undead.FIRST_DEFENSES, theme="Doom")
    await run(gm, "conquest raid", domain="horde", plan="strike")
    await run(gm, "undead adventurer", name="Aldric")
    await run(gm, "undead clock", name="Gate", size=4)
    clocks = await gm.press(holding(table, "Clocks…"), "Clocks…")
    await gm.member.click(clocks, label="New clock…")
    await gm.pick(clocks, "Gate")
    await run(vesper, "undead roll", action="invoke")
    await run(vesper, "undead team", action="skulk")
    tray = await vesper.pick(await vesper.run("undead roll"), "tier 1 spell")
    await vesper.press(await vesper.pick(await vesper.press(tray, "More…"), "Grist"), "Roll")
    await gm.run("conquest end", won=False)
    await gm.run("conquest aftermath", 6, dice=1)
    await run(vesper, "conquest roll", 6, domain="horde")
    await run(gm, "gm screen")
    await vesper.invoke("character create", paper=True)
    card = await vesper.run("character create")
    while not (await use(vesper.member, card, controls(card)[0])).modal:
        pass


async def no_gm(table, crawler):
    volt, brick = table.volt, table.brick

    async def press(seat, label, *dice_faces):
        return await seat.press(crawler.holding(seat, label), label, *dice_faces)

    await volt.press(await volt.run("play"), "Play now")
    await press(brick, "Join")
    await brick.fill(crawler.holding(brick, "Rename"), "Rename", "Brick")
    await brick.choose(await press(brick, "Something else…"), "Courage")
    await volt.press(await volt.press(await volt.run("play"), "Organiser…"), "Become the GM…")
    await volt.run("session xcard")
    await volt.run("session resume")
    await press(volt, "Pick the lock", 1)
    await press(volt, "Go to the counter")
    await table.wait(minutes=2)
    await press(brick, "Go to the counter")
    for way in ["Crawl behind her", "Work out the keypad", "Talk him down"]:
        await press(volt, way, 1)
    await press(volt, "Take Walt along")
    await press(brick, "Take Walt along")
    await volt.run("zombie bite", 8, 5)
    await press(volt, "Walk away…")
    await press(brick, "Walk away…")
    await press(volt, "Switch her off")
    await press(brick, "Switch her off")
    await volt.fill(crawler.holding(volt, "Last words…"), "Last words…", "Lock the door")
    give_power(table, brick, "Lightning", 3)  # which play would bring only after hours
    await brick.run("play")


SCENES = [
    keeping,
    long_lists,
    mishaps,
    heroes,
    the_builder,
    a_turning,
    a_rest,
    world,
    fights,
    rulings,
    a_wild_surge,
    a_feat,
    a_duel,
    an_injury,
    a_free_shot,
    a_horde,
    a_showdown,
    zombie_squad,
    unknown_armies,
    an_escape,
    a_flight,
    undead_awakening,
    no_gm,
]
