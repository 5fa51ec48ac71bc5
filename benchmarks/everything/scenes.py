"""Scenes that only the benchmark needs: the largest fights, and what the tests' scenes lack."""

from discord import Permissions

from benchmarks.everything.crawler import Crawler
from benchmarks.everything.real_table import RealTable, Shown
from rules.games.armies.model.state import MAX_FOES as MAX_ARMIES_FOES
from rules.games.squad.model.state import MAX_ZOMBIES
from rules.games.superdead.combat.muster import MAX_FOES
from tests.support.games import armies, squad, undead
from tests.support.table import labels
from tests.support.voices import say

_ROOM = 1  # for a command that adds a foe
_PHASES = 5


async def a_quiet_day(table: RealTable, crawler: Crawler) -> None:
    await table.begin()
    crawler.crowd_in()


async def a_lean_year(table: RealTable, crawler: Crawler) -> None:
    gm = table.gm
    await table.begin()
    crawler.crowd_in()
    await gm.run("supplies start", scenario="action")
    await gm.run("map add", name="Mill")
    await gm.run("map here", place="Mill")
    await gm.run("map safehouse", place="Mill", food=True)
    await gm.press(await gm.run("time advance", by="365d"), "Run through")
    await gm.run("time rest", hours=720)


async def a_battle(table: RealTable, crawler: Crawler) -> None:
    await table.begin()
    crawler.crowd_in()
    foes = MAX_FOES - _ROOM if crawler.at_the_limits else 4
    await table.gm.run("combat start", foes=f"{foes} criminals", feet=30)
    for _ in range(_PHASES):
        await table.gm.run("combat resolve")
        crawler.start_afresh()


async def a_squad_battle(table: RealTable, crawler: Crawler) -> None:
    await squad.begin(table)
    crawler.crowd_in()
    count = MAX_ZOMBIES - _ROOM if crawler.at_the_limits else 2
    await table.gm.run("squad fight", zombie="Typical", count=count)


async def an_armies_battle(table: RealTable, crawler: Crawler) -> None:
    await armies.begin(table)
    crawler.crowd_in()
    count = MAX_ARMIES_FOES - _ROOM if crawler.at_the_limits else 2
    await table.gm.run("armies fight", count=count)


async def a_raid(table: RealTable, crawler: Crawler) -> None:
    await undead.begin(table)
    crawler.crowd_in()
    await table.gm.run("conquest raid", domain="horde", plan="strike")


async def odds_and_ends(table: RealTable, _crawler: Crawler) -> None:
    gm, volt = table.gm, table.volt
    await table.begin()
    await gm.run("gear invent", name="Lamp")
    await gm.run("gear forget", item="Lamp")
    await gm.run("table add", name="Loot", file=("loot.txt", b"Rope\nNails"))
    await gm.run("table roll", name="Loot")
    await gm.run("table remove", name="Loot")
    for place in ["Mill", "Dam"]:
        await gm.run("map add", name=place)
    await gm.run("map link", start="Mill", end="Dam")
    await gm.run("map unlink", start="Mill", end="Dam")
    await volt.run("gear add", item="Handgun")
    await volt.run("gear add", item="9mm magazine (20)")
    await volt.run("gear fire", 1, 1, 10)
    await volt.run("gear reload")
    await volt.press(await volt.run("damage", amount=15), "Take it: 3 wounds, wounded")
    await gm.run("combat start", foes="criminal", hidden="scientist")
    await gm.run("combat reveal", who="Scientist")
    await gm.run("combat end")
    await gm.run("gm npc", name="Vibora", field="powers", value="Venom +2")
    for move in ["act", "flee"]:
        await gm.run("showdown start", foes="Vibora", first="Brick")
        await table.brick.run(f"showdown {move}")
        await gm.run("showdown end")


async def on_the_road(table: RealTable, _crawler: Crawler) -> None:
    gm, ada = table.gm, table.volt
    await squad.begin(table)
    await gm.run("squad vehicle", name="Van", like="Sedan")
    await ada.run("squad ride", vehicle="Van")
    await ada.run("squad drive")
    await gm.run("squad fight", 9, 8, zombie="Typical")
    await ada.press(table.board, "Run")
    await ada.run("squad join")
    for command, options in [("squad attack", {}), ("squad act", {"move": "pass"})]:
        await gm.run("squad end")
        await gm.run("squad fight", 9, 2, zombie="Typical")
        await ada.run(command, **options)


async def in_the_hideout(table: RealTable, _crawler: Crawler) -> None:
    gm, ada = table.gm, table.volt
    await armies.begin(table)
    await gm.run("armies hideout", rating=30)
    await ada.run("armies work")
    await gm.run("gm xp", amount=10)
    await ada.run("armies improve", what="Notice")
    await gm.run("armies hurt", character="Bo", damage=9)
    await ada.run("armies aid", patient="Bo")
    await gm.run("armies hurt", character="Ada", damage=6, dodge=True)
    await ada.run("armies act", move="dodge")
    await gm.run("armies fight", count=1)
    while "GM: Foes attack" not in labels(table.board):
        await gm.press(table.board, "GM: Skip")
    await gm.press(table.board, "GM: Foes attack")


async def a_conquest(table: RealTable, crawler: Crawler) -> None:
    gm, vesper = table.gm, table.volt
    await undead.begin(table)
    await gm.run("conquest defense", domain="horde", do="add", name="Moat")
    await gm.run("conquest tide", domain="corruption", do="threaten", threat="Fire")
    await vesper.run("character set", name="picks", value="1")
    await vesper.run("undead minions", name="Rats")
    await gm.run("conquest raid", 4, domain="horror", plan="strike")
    await gm.run("conquest end", won=False)
    await gm.run("conquest aftermath", 6, dice=1)
    await vesper.run("conquest move", 2, move="sow")
    await vesper.run("conquest roll", 6, domain="horde")
    await crawler.try_commands()
    await gm.run("conquest roll", 6, domain="horror")
    await gm.run("conquest next")
    await vesper.run("undead harm", kind="destroyed")
    await vesper.run("undead knell", action="smash")
    form = await gm.invoke("character create", paper=True)
    await gm.submit(form, "Mould", "Hivemind, fungal, Venom", "scan, smash, trick", "", "")
    await gm.run("undead hive", do="spawn", name="Baker", actions="finesse")
    await gm.run("campaign rules", name="candle", value="none")
    await vesper.run("conquest plan", text="Silence")
    await gm.run("conquest final")


async def a_discovery(table: RealTable, _crawler: Crawler) -> None:
    gm, vesper = table.gm, table.volt
    await undead.begin(table)
    for name, value in {"advancement": "discovery", "candle": "6"}.items():
        await gm.run("campaign rules", name=name, value=value)
    await gm.run("conquest raid", 4, domain="horror", plan="strike")
    await vesper.take(await vesper.run("character show"), "Use…")
    await gm.run("conquest end", won=False)
    await gm.run("conquest aftermath", 1, dice=1)
    await gm.press(await gm.run("conquest next"), "Allow anyway")
    await gm.run("conquest discovery", seeking="A name")
    await gm.run("conquest end", won=True)
    await vesper.run("undead advance", choice="smash")


async def last_things(table: RealTable, _crawler: Crawler) -> None:
    """It ends the campaign, and with it any record that it was lent."""
    gm, volt, discord = table.gm, table.volt, table.discord
    await table.begin()
    post = await say(volt, "Who is there?")
    await volt.submit(await volt.right_click(post, "Edit"), "Anyone?")
    await volt.right_click(post, "Who said this?")
    await gm.right_click(table.said(volt, "We should run."), "Add to the record")
    await volt.run("character import", file=_file(await volt.run("character export")), name="Twin")
    await gm.at(cellar := await table.thread()).run("timer start", label="Fuse", time="1h")
    await table.delete(cellar)
    await gm.run("play")
    exported = _file(await gm.run("campaign export"))
    await gm.at(discord.channel()).run("campaign import", file=exported)
    gm = gm.at(discord.channel(guild=table.channel.guild))
    await gm.run("campaign move")
    gm.member.member.permissions = str(Permissions(manage_guild=True).value)
    await gm.run("campaign restrict")
    asked = await volt.run("privacy")
    await volt.press(await volt.press(asked, labels(asked)[0]), "Erase me")
    await gm.press(await gm.run("campaign delete"), "Delete it")


def _file(answer: Shown) -> object:
    return answer.parts["attachments"][0]


SCENES = [
    odds_and_ends,
    on_the_road,
    in_the_hideout,
    a_conquest,
    a_discovery,
    a_quiet_day,
    a_lean_year,
    a_battle,
    a_squad_battle,
    an_armies_battle,
    a_raid,
    last_things,
]
