from tests.support.twins import play_twins
from tests.support.voices import say, who_said


async def test_a_hidden_npc_shows_only_its_name(tmp_path):
    async def game(table, portrait):
        if portrait:
            await table.gm.run("gm npc", name="Mara", field="portrait", value=portrait)
        post = await say(table.gm, "Who goes there? [[1d6]]", 4, speaker="Mara")
        await who_said(table.volt, post)
        await table.volt.suggestions("say", "as")
        await table.volt.run("say", text="Me", **{"as": "Mara"})
        await table.volt.run("character show", character="Mara")

    await play_twins(tmp_path, game, "https://example.com/mara.png", None)
