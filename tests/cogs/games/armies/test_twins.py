import pytest

from rules.games.armies.combat.fights import Struck
from rules.games.armies.rolls.groups import Asked
from tests.support.games.armies import STOCKED, begin, blow_card, hideout_card, horde_card
from tests.support.meaning import card_of, shown
from tests.support.record import log
from tests.support.tour import PLAYER_TOUR, leaf_commands
from tests.support.twins import play_twins


async def tour(table):
    """Every command and autocomplete as Ada's player, on dice that are the same for each twin."""
    table.dice.free = True
    for name, _, options in PLAYER_TOUR:
        await table.volt.run(name, **options)
    for command in leaf_commands(table.env.bot):
        for option in command.parameters:
            if option.autocomplete:
                await table.volt.suggestions(command.qualified_name, option.display_name)
    await table.volt.run("character export", character="Ada")
    await log(table.volt)


async def test_no_command_tells_the_clean_from_the_doomed(tmp_path):
    async def game(table, face):
        await table.gm.run("armies hurt", face, character="Ada", damage=4, contact="bite")
        if face == 100:
            await table.gm.press(table.gm.dms[-1], "Scene check", 90, 10)
            await table.gm.fill(table.gm.dms[-1], "Change", "3")
            await table.gm.undo()
        await tour(table)

    await play_twins(tmp_path, game, 2, 100, begin=begin)


@pytest.mark.parametrize("presser", ["volt", "gm"])
async def test_a_hordes_bite_leaves_no_trace_even_at_the_fifth_notch(tmp_path, presser):
    async def game(table, dice):
        await table.gm.run("armies expose", 100, character="Ada", exposure="scratch")
        await table.gm.run("armies horde", rating=19, clear="Bo")
        await table.gm.press(horde_card(table), "GM: Ten minutes", 99)
        await getattr(table, presser).press(blow_card(table, "Ada"), "Take it", *dice)
        await table.gm.run("gm scene", name="The roof")
        await table.gm.undo()
        await table.gm.undo()

    await play_twins(tmp_path, game, [2], [90, 5], [90, 95], begin=begin)


async def test_wounds_are_only_ever_a_word(tmp_path):
    async def game(table, secret):
        damage, face = secret
        await table.gm.run("armies hurt", character="Ada", damage=damage)
        await table.gm.run("armies fight", foe="Raider")
        await table.gm.run("armies strike", face, foe="Raider", target="Bo")
        await table.brick.press(blow_card(table, "Bo"), "Take it")
        await table.gm.run("armies heal", points=1)
        await table.volt.run("character set", name="body", value="45")
        await tour(table)

    await play_twins(tmp_path, game, (17, 18), (28, 27), begin=begin)


async def test_a_scarcity_is_hidden_until_someone_looks_at_that_track(tmp_path):
    async def game(table, medicine):
        levels = {"nourishment": 6 - medicine, "ammunition": 4, "gasoline": 4}
        await table.gm.run("supplies start", scenario="action", medicine=medicine, **levels)
        await table.volt.run("armies check", 88, skill="First Aid")
        await table.gm.press(table.gm.dms[-1], "Medicine +1")
        await table.gm.run("supplies travel", days=1)
        await table.gm.undo()
        await tour(table)

    await play_twins(tmp_path, game, 2, 3, begin=begin)


async def test_nothing_shows_what_is_coming_or_when_the_walls_will_go(tmp_path):
    async def game(table, secret):
        noise, minutes = secret
        await table.gm.run("armies hideout", rating=20)
        await table.gm.run("armies horde", minutes, rating=60)
        await table.volt.run("armies attack", 90, weapon="rifle")
        await table.gm.run("armies noise", *noise)
        await table.wait(seconds=100)
        await table.volt.run("armies horde")
        await log(table.volt)

    await play_twins(tmp_path, game, ([5], 2), ([30, 4, 12], 9), ([80, 11], 5), begin=begin)


async def test_public_damage_and_healing_tell_nothing_of_the_wounds_beneath(tmp_path):
    async def game(table, damage):
        await table.gm.run("armies hurt", character="Ada", damage=damage)
        await table.gm.run("armies horde", rating=16, clear="Bo")
        await table.gm.press(horde_card(table), "GM: Ten minutes", 99)
        await table.volt.press(blow_card(table, "Ada"), "Take it", 2)
        await table.brick.run("armies attack", 12, 12, target="Ada")
        await table.volt.press(blow_card(table, "Ada"), "Dodge", 20)
        await table.gm.press(horde_card(table), "GM: Left behind")
        await table.brick.run("armies aid", 11, patient="Ada")
        await tour(table)

    await play_twins(tmp_path, game, 2, 12, begin=begin)


async def test_nothing_in_a_siege_gives_the_hordes_rating_and_so_its_damage(tmp_path):
    async def game(table, secret):
        rating, growth = secret
        await table.gm.run("armies hideout", rating=25)
        await table.gm.run("armies horde", rating=rating)
        await table.volt.press(hideout_card(table), "Go out")
        await table.brick.press(horde_card(table), "Attack", 12)
        await table.gm.press(horde_card(table), "GM: View")
        await table.gm.press(horde_card(table), "GM: Ten minutes", growth)
        await table.volt.press(blow_card(table, "Ada"), "Take it", 2)
        await table.brick.run("armies check", 5, skill="Hideout")
        await table.gm.run("armies kills", count=2)
        await table.gm.run("session start")
        await tour(table)

    await play_twins(tmp_path, game, (30, 99), (32, 60), begin=begin)


async def test_a_survivors_hit_on_another_does_not_show_its_damage(tmp_path):
    async def game(table, face):
        await table.brick.run("armies attack", 12, face, target="Ada", weapon="rifle")
        await table.volt.press(blow_card(table, "Ada"), "Take it")
        await log(table.volt)

    await play_twins(tmp_path, game, 16, 29, begin=begin)


@pytest.mark.parametrize("levels", [(0, 1), (2, 3), (4, 5)])
async def test_neither_a_look_nor_its_stress_gives_a_tracks_level(tmp_path, levels):
    async def game(table, level):
        await table.gm.run("supplies start", scenario="action", **STOCKED)
        await table.gm.run("supplies change", track="gasoline", to=level)
        await table.volt.run("supplies check")
        if level > 3:
            await table.volt.press(card_of(table, Asked), "Roll", 90)
            await table.volt.press(card_of(table, Asked), "Why?")
        await log(table.volt)

    await play_twins(tmp_path, game, *levels, begin=begin)


@pytest.mark.parametrize("shooter", ["volt", "gm"])
async def test_a_shot_does_not_show_that_it_was_the_last(tmp_path, shooter):
    async def game(table, level):
        await table.gm.run("supplies start", scenario="action", **STOCKED)
        await table.gm.run("supplies change", track="ammunition", to=level)
        await getattr(table, shooter).run("armies attack", 12, weapon="rifle", character="Ada")

    await play_twins(tmp_path, game, 1, 4, begin=begin)


async def test_neither_the_board_nor_a_killing_blow_gives_a_foes_numbers(tmp_path):
    async def game(table, number):
        for field in ("body", "speed"):
            await table.gm.run("gm npc", name="The Mayor", field=field, value=str(number))
        await table.gm.run("armies fight", foe="The Mayor")
        await table.volt.press(table.board, "Attack", 1)
        struck = shown(table, Struck)
        assert (struck.attacker, struck.down, sum(struck.parts.values())) == ("Ada", True, 0)
        await log(table.volt)

    await play_twins(tmp_path, game, 30, 44, begin=begin)


async def test_a_passion_after_a_flight_tells_nothing_of_the_dots_placed(tmp_path):
    async def game(table, presses):
        await table.gm.run("supplies start", scenario="action", **STOCKED)
        await table.gm.run("armies flee")
        await table.gm.press(card_of(table, Asked), "GM: roll the rest", 81, 90, 5, 5)
        for label in presses:
            await table.gm.press(table.gm.dms[-1], label)
        picker = await table.volt.press(card_of(table, Asked), "Use a passion…")
        await table.volt.pick(picker, "Fear: flip Speed")

    await play_twins(tmp_path, game, [], ["Gasoline"] * 2, ["Let it go"], begin=begin)
