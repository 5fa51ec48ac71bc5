"""Filling in a slash command, as Discord's client does from the commands that the bot synced."""

from discord import AppCommandOptionType as Option


def filled_in(synced, command, values, focused=None):
    """An interaction's data. What the client would not send fails here."""
    top, *path = command.split()
    assert top in synced, f"/{top} is not registered here"
    spec = synced[top]
    data = node = {"id": spec["id"], "name": top, "type": 1}
    if "guild_id" in spec:
        data["guild_id"] = spec["guild_id"]
    for name in path:
        spec = _options(spec)[name]
        node["options"] = [{"name": name, "type": spec["type"]}]
        [node] = node["options"]
    options = _options(spec)
    missing = {name for name, each in options.items() if each.get("required")} - set(values)
    assert focused or not missing, f"/{command} needs {missing}"
    node["options"] = []
    for name, value in values.items():
        option = {"name": name, "type": options[name]["type"], "value": value}
        offered = [choice["value"] for choice in options[name].get("choices", [])]
        assert not offered or value in offered, f"{name} is one of {offered}"
        if name == focused:
            option["focused"] = True
        if option["type"] == Option.user.value:
            key = option["value"] = str(value.id)
            resolved = data.setdefault("resolved", {"users": {}, "members": {}})
            resolved["users"][key], resolved["members"][key] = value.user, value.membership
        if option["type"] == Option.attachment.value:
            key = option["value"] = value["id"]
            data.setdefault("resolved", {})["attachments"] = {key: value}
        node["options"].append(option)
    return data


def _options(spec):
    return {option["name"]: option for option in spec.get("options", [])}
