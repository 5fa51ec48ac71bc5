"""What `/help` says of the things in Unknown Armies' book."""

from rules.core.books import read_data
from rules.core.play import AnyPlay
from rules.games.armies.model.book import BOOK, METERS, STATS, Weapon

GUIDES = read_data(__package__, "guides")


def glossary(_play: AnyPlay) -> dict[str, str]:
    return {
        **{
            f"Stat: {n.title()}": "It limits its skills. Roll it with `/armies check`."
            for n in STATS
        },
        **{
            f"Skill: {name}": f"It belongs to {stat.title()}. Use `/armies check skill:{name}`."
            for name, stat in (BOOK.basic_skills | BOOK.usual_skills).items()
        },
        **{f"Meter: {n.title()}": f"Face it with `/armies stress meter:{n}`." for n in METERS},
        **{f"Weapon: {name}": _weapon(weapon) for name, weapon in BOOK.weapons.items()},
        **{f"Foe: {name}": "A GM brings one on with `/armies fight`." for name in BOOK.foes},
    }


def _weapon(weapon: Weapon) -> str:
    bonus = f", plus {weapon.bonus}" if weapon.bonus else ""
    deals = f"the roll, up to {weapon.maximum}" if weapon.maximum else f"the two dice added{bonus}"
    return f"With `/armies attack`, it deals {deals}."
