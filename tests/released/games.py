"""A campaign of each game, left in mid-play for later versions to carry on."""

from tests.support.games import armies, squad, undead
from tests.support.pictures import picture
from tests.support.record import attached, export, kick_off
from tests.support.releases import holding
from tests.support.table import Table
from tests.support.voices import say

LONG_ROLL = "+".join(["1d6"] * 30)  # too long for a button's id
SUPPLIES = {"scenario": "action", "nourishment": 2, "ammunition": 3, "gasoline": 4}


async def play_superdead(table):
    gm, volt, brick = table.gm, table.volt, table.brick
    await gm.run("world setting", name="Fellsmore")
    await gm.press(await gm.run("map travel", to="hospital"), "Travel")
    await gm.run("plot timeline", text="The dam bursts", after="2d")
    await gm.run("plot clue", text="The mayor lied")
    await gm.run("gm npc", name="Boss", like="criminal")
    await volt.run("gear add", item="Handgun")
    await volt.run("stress bond", name="Zoë", story="«Twins»")
    await volt.run("zombie bite", 6, 4)
    await gm.run("campaign rules", name="auto_noise", value="manual")
    await gm.run("zombie noise", 2, 3, 3, 4, 5, level="gunfire", night=True)
    await gm.run("gm ask", attribute="courage")
    await brick.run("damage", amount=15)
    await gm.run("combat start", foes="scientist", hidden="Boss")
    await gm.run("combat next")
    await volt.press(table.board, "Attack")
    await gm.press(table.board, "GM: Resolve")
    await gm.press(await gm.run("map travel", to="Docks"), "Travel")  # offers Allow anyway


async def play_squad(table):
    gm, ada = table.gm, table.volt
    await gm.run("squad origin", 2, roll=True)
    await gm.run("gm npc", name="Boss", like="Typical")
    await gm.run("squad fight", 9, 2, zombie="Typical", count=2)
    await ada.press(table.board, "Attack", 4, 6)
    await gm.press(table.board, "GM: Zombies' turn", 5, 4, 2, 1, 3)


async def play_armies(table):
    gm, ada = table.gm, table.volt
    await ada.run("armies feel", feeling="steady hands", points=10, about="Bo")
    await gm.run("gm npc", name="Boss", like="Shambler")
    await gm.run("armies hideout", rating=30, handles=1)
    await ada.press(table.latest("🏚️"), "Go out")
    await gm.run("armies horde", 9, rating=64)
    await gm.press(table.latest("Horde:"), "GM: Start clock")
    await gm.run("armies hurt", character="Bo", damage=9, dodge=True)
    await gm.run("armies hurt", 99, character="Ada", damage=9, contact="bite")
    await gm.run("armies fight", count=2)
    await gm.run("gm ask", attribute="Notice")
    await ada.run("armies check", 90, skill="Notice")


async def play_undead(table):
    gm, vesper = table.gm, table.volt
    await gm.pick(await gm.press(holding(table, "GM: Horde raid…"), "GM: Horde raid…"), "Strike")
    await gm.run("undead adventurer", name="Aldric")
    await gm.run("undead clock", name="Gate", size=4)
    await gm.run("undead compel", impulse="hunger", character="Grist")
    await vesper.run("undead roll", action="invoke")
    await vesper.run("undead harm", kind="guts")


GAMES = {
    "superdead": (Table.begin, play_superdead, "Volt", "Brick"),
    "squad": (squad.begin, play_squad, "Ada", "Bo"),
    "armies": (armies.begin, play_armies, "Ada", "Bo"),
    "undead": (undead.begin, play_undead, "Vesper", "Grist"),
}


def sit_in(table, name):
    table.channel = table.guild.create_text_channel(name)
    table.gm, table.volt, table.brick = (
        seat.at(table.channel) for seat in (table.gm, table.volt, table.brick)
    )


async def play(table, game):
    begin, play_game, hero, friend = GAMES[game]
    sit_in(table, game)
    gm = table.gm
    await begin(table)
    await kick_off(gm)
    await gm.run("session end")
    await kick_off(gm)
    await gm.run("gm scene", name="Library")
    await gm.run("supplies start", **SUPPLIES)
    await gm.run("table add", name="Loot", file=("loot.txt", b"1-2 Rope\n3-6 2d6 nails"))
    await gm.run("table share", name="Loot")
    await table.brick.run("character random", name="Spare")
    await table.brick.run("character lend", character="Spare", to=table.volt.member)
    await table.volt.run("character switch", character=hero)
    await table.brick.run("character away", character="Spare")
    await table.brick.run("character switch", character=friend)
    await gm.run("note add", title="Ferry", text="It leaves at dawn", file=("map.txt", b"North"))
    await table.volt.run("character portrait", picture=picture())
    await say(table.volt, "Who is there?")
    await table.brick.run("session lines", line="Spiders", veil="Surgery")
    await play_game(table)
    await gm.run("timer start", label="Mistake", time="1m")
    await gm.undo()
    await gm.run("timer start", label="Fuse", time="2m", secret=False)
    await gm.run("timer start", label="Patrol", time="3 beats")
    await gm.run("timer start", label="Flood", time="3h")
    table.fail(table.volt.member.user.dm_channel, 503)
    await gm.run("gm whisper", character=hero, text=f"Still owed in {game}")
    await gm.run("timer cancel", timer="Flood")
    return {
        f"{game}.campaign.json": (await export(gm))[1],
        f"{game}.public.json": await export_character(table.volt, hero),
        f"{game}.gm.json": await export_character(gm, hero),
    }


async def export_character(seat, name):
    return attached(seat.table, await seat.run("character export", character=name))[1]


async def play_with_no_gm(table):
    """Left in the middle of a vote, with a bite that nobody has been told of."""
    sit_in(table, "story")
    await table.volt.press(await table.volt.run("play"), "Play now")
    await table.brick.press(table.latest("The pharmacy"), "Join")
    await table.volt.press(table.latest("The pharmacy"), "Pick the lock", 1)
    await table.brick.run("zombie bite", 8, 5)
    await table.volt.press(holding(table, "Go to the counter"), "Go to the counter")


async def play_by_post(table):
    """A roll waits in a thread."""
    sit_in(table, "by-post")
    await table.begin()
    await table.gm.run("campaign settings", pace="by post", reminder_hours=1)
    cellar = await table.thread("cellar", table.brick)
    await table.gm.at(cellar).run("gm scene", name="The cellar")
    await say(table.brick.at(cellar), "I go down")
    await table.gm.at(cellar).run("gm ask", attribute="courage")


async def play_the_rest(table):
    """A paused campaign, and all that is kept outside any campaign."""
    sit_in(table, "paused")
    gm, volt = table.gm, table.volt
    await table.begin()
    await gm.run("timer start", label="Fuse", time="2m", secret=False)
    await gm.submit(await gm.invoke("table add", name="Gaps"), "Gaps", "1-2 Beans\n4 Batteries")
    await volt.run("character create")
    await gm.run("session pause")
    sit_in(table, "lobby")
    await table.volt.run("macro save", name="Punch", dice="1d6+100")
    await table.volt.run("roll", dice=LONG_ROLL)
    await table.volt.run("roll", 17, dice="1d20+1000", private=True)
    admin = table.seat("admin")
    table.env.backend.get_guild(table.guild.id).owner_id = admin.id
    await admin.run("campaign restrict", role=table.guild.create_role("Keepers"))
