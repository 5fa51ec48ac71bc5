"""Words among dice are labels, and never swallow any of the roll."""

import re
from contextlib import suppress
from random import Random

import pytest

from rules.core.dice import Dice
from rules.core.refusal import Refusal
from rules.dice import roll
from rules.dice.odds import solve
from rules.dice.reading import read
from tests.support.dice import ScriptedDice


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("1d8 cold + 2d6 acid", [5, 2, 3], 10),
        ("1d20 attack +5", [11], 16),
        ("1d20+5 advantage", [3, 17], 22),
        ("with disadvantage 1d20+5", [3, 17], 8),
        ("4d6 drop lowest", [2, 6, 1, 4], 12),
        ("1d20 plus 5 minus 1d4", [10, 2], 13),
        ("1d20+5 sneak past the guard", [9], 14),
        ("2d20kh1+5 advantage", [3, 17], 22),
    ],
)
def test_every_term_is_rolled(text, faces, total):
    script = ScriptedDice(*faces)
    assert roll(Dice(script), text).total == total
    assert not script.faces


@pytest.mark.parametrize(
    ("text", "notation", "title"),
    [
        ("1d8 cold + acid 2d6", "1d8 + 2d6", "cold, acid"),
        ("1d8 cold-1d4", "1d8 − 1d4", "cold"),
        ("(1d8 cold + 2d6 acid)/2", "(1d8 + 2d6) / 2", "cold, acid"),
        ("3 fire + 1d6", "3 + 1d6", "fire"),
        ("1d20 + str 3", "1d20 + 3", "str"),
        ("1d20 - bane 1d4", "1d20 − 1d4", "bane"),
        ("1d20 sleight-of-hand –1", "1d20 − 1", "sleight-of-hand"),
        ("1d20 attack (+2 bless)", "1d20 + 2", "attack, bless"),
        ("1d20 attack plus 5", "1d20 + 5", "attack"),
        ("1d6 crit x2", "1d6 × 2", "crit"),
        ("d6 - d%", "d6 − d%", ""),
        ("d6 xdF - dFadv", "d6 × dF − dF adv", ""),
        ("5d6>=4d1 klro<3", "5d6>=4d1klro<3", ""),
        ("1d20 luck + dF + 1", "1d20 + dF + 1", "luck"),
        ("-(dFe) + 4d6 ekh", "−(dFe) + 4d6ekh", ""),
        ("4d6 !rr <3", "4d6!rr<3", ""),
        ("1d20 Скрытность +3", "1d20 + 3", "Скрытность"),
        ("1d20 攻击\N{FULLWIDTH PLUS SIGN}5", "1d20 + 5", "攻击"),
        ("1d20 in <#1234> +2", "1d20 + 2", "in <#1234>"),
        ("{1d8! trait, 1d6! wild}kh1", "{1d8!, 1d6!}kh1", "trait, wild"),
        ("(Attack) 1d20", "1d20", "Attack"),
        ("(2nd attack) 1d20", "1d20", "2nd attack"),
        ("Goblin 2: 1d20", "1d20", "Goblin 2"),
        ("Level 3 fireball 8d6", "8d6", "Level 3 fireball"),
        ("Damage 3+1d6", "3 + 1d6", "Damage"),
        ("Wits + Awareness 5d10t8", "5d10t8", "Wits + Awareness"),
        ("/r 1d20+5", "1d20 + 5", ""),
        ("`1d20+5`", "1d20 + 5", ""),
        ("[[1d20+5]]", "(1d20 + 5)", ""),
        ("adv 1d20+5", "1d20 + 5 adv", ""),
        ("1d20 adv +5 attack", "1d20 + 5 adv", "attack"),
        ("1d20 attack (with advantage)", "1d20 adv", "attack"),
        ("1d20 with advantage!", "1d20 adv", ""),
        ("1d20 at Disadvantage", "1d20 dis", ""),
        ("1d20 [adv]", "1d20 adv", ""),
        ("1d20 ! hide w/ disadv", "1d20 dis", "hide"),
        ("1d20 take advantage of him", "1d20 adv", "take advantage of him"),
        ("1d20 adv [advantage from cover]", "1d20 adv", "advantage from cover"),
        ("2d20kl1 [disadvantage]", "2d20kl1", ""),
        ("2d20kh1 adv", "2d20kh1 adv", ""),
        ("4d6 keep highest 3 for Strength", "4d6kh3", "for Strength"),
        ("4d6, dropping the lowest die", "4d6dl1", ""),
        ("4d6 keep the 3 lowest", "4d6kl3", ""),
        ("4d6 (drop lowest) + 2", "4d6dl1 + 2", ""),
        ("5d6 drop highest drop-lowest", "5d6dh1dl1", ""),
        ("{d8, 2d6k} keep highest", "{d8, 2d6k}kh1", ""),
        ("4d6 stats kh3", "4d6kh3", "stats"),
        ("4d6[fire]k3", "4d6k3", "fire"),
        ("4d6 ! kh3", "4d6!kh3", ""),
        ("1d20+5 attack >= 15", "1d20 + 5 >= 15", "attack"),
        ("1d20+5 >= DC 15", "1d20 + 5 >= 15", "DC"),
        ("1d100 sanity <= 45", "(1d100) <= 45", "sanity"),
        ("2d6 persuade >= 7", "(2d6) >= 7", "persuade"),
        ("5d10 [sum] >= 6", "(5d10) >= 6", "sum"),
        ("5+1d20>=15", "(5 + 1d20) >= 15", ""),
        ("1d20+2d4>=15", "(1d20 + 2d4) >= 15", ""),
        ("2+5d10>=8", "2 + 5d10>=8", ""),
        ("3d10>=8 + d10>=8", "3d10>=8 + d10>=8", ""),
        ("1d20+5 - stealth check", "1d20 + 5", "stealth check"),
        ("1d20, stealth", "1d20", "stealth"),
        ("1d20 [+1 sword]", "1d20", "+1 sword"),
        ("d20 # 2d6 +3 kh1 advantage", "d20", "2d6 +3 kh1 advantage"),
        ("d20 # run; 3 guards", "d20", "run; 3 guards"),
        ("-1d20", "−1d20", ""),
        ("5+3 apples", "5 + 3", "apples"),
    ],
)
def test_notation_among_words_is_taken(text, notation, title):
    (expression,) = read(text)
    assert (expression.reading.notation, expression.reading.comment) == (notation, title)


COMMENTS = [
    *["damage", "distract", "adventure", "dis-arm", "no advantage", "without disadvantage", "dfw"],
    *["eat", "e-mail", "tree", "kick", "k-pop", "x-ray", "xylophone", "find the x", "d'Artagnan"],
    *["mind control", "minuscule", "max damage", "Max (the dog)", "plush toy", "wait 5 min"],
    *["keep watch", "drop the rope", "drop 10 feet", "keep low and sneak", "exploding barrel"],
    *["don't die", "Bob’s half-elf", "hit or miss?", "attack!", "sword + shield", "knock twice"],
    *["2nd try", "attack - 3rd try", "rooms 3-5", "a 50/50 chance", "at 10:30", "jump 10ft"],
    *["DC15", "vs. AC 15", "goblin 2", "goblin #2", "hit -> goblin 2", "hit w/ 2 swords"],
    *["fix R2D2", "D&D 5e", "secret door", "alien blaster", "run; hide", "hit <@1234>", "🎲"],
    *["second floor (3 doors)", "half orc", "take the high road", "Fireball (DC 15, half on save)"],
    *["ataque e dano", "ma che", "attaque à l'épée", "für Heimlichkeit", "चुपके", "隠密"],
]


@pytest.mark.parametrize("dice", ["3d6", "1d20 + 5"])
def test_plain_words_are_only_a_title(dice):
    readings = [read(f"{dice} {comment}")[0].reading for comment in COMMENTS]
    assert [(each.notation, each.comment) for each in readings] == [(dice, c) for c in COMMENTS]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("3#1d20", [(3, "1d20", "")]),
        ("6 # 4d6kh3 # stats", [(6, "4d6kh3", "stats")]),
        ("Stats: 6 4d6 drop lowest", [(6, "4d6dl1", "Stats")]),
        ("2 adv d20", [(2, "d20 adv", "")]),
        ("2 max(d6, d8)", [(2, "max(d6, d8)", "")]),
        ("3#(Hit) d20; damage 2d6", [(3, "d20", "Hit"), (1, "2d6", "damage")]),
        ("d20 hit advantage; 2#d6", [(1, "d20 adv", "hit"), (2, "d6", "")]),
    ],
)
def test_repeats_and_several_rolls(text, rolls):
    assert [(e.repeats, e.reading.notation, e.reading.comment) for e in read(text)] == rolls


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3 goblins", "throws no die"),
        ("3 # goblins", "throws no die"),
        ("2 sword+2", "throws no die"),
        ("# 1d20", "nothing to roll"),
        ("sword+1d6", "“sword” as dice, a number or a saved roll"),
        ("Goblin 2 - 1d20", "end a label with a colon"),
        ("Goblin 2 1d20", "Write 2# if it does"),
        ("1d20 + dex", "stops short after “dex”"),
        ("1d20 + dex - 2", "“dex” as dice"),
        ("1d20 hit + dex + 2", "whether “dex” is added"),
        ("1d20 hit + dex 2", "whether “dex 2” is added"),
        ("1d20 - goblin 2", "“goblin” after"),
        ("1d20 attack 5+3", "whether “5” is added"),
        ("1d20 fire the AK-47", "whether “AK-47” subtracts"),
        ("1d8 2 fire", "“2” after “1d8”"),
        ("1d8 and 2d6", "Put + before dice"),
        ("1d20 to hit, d6 damage", "; to roll them apart"),
        ("1d8 cold2d6", "“cold2d6” after"),
        ("1d8 + 2w6", "“2w6” after"),
        (".5d6", "“.5d6”"),
        ("1d6 fire *1.5", "“.5” after"),
        ("1d20 attack +5ft", "“ft” after"),
        ("4d6 stats k3", "whether “k3” changes the dice"),
        ("1d20 climb max 3 yards", "whether “max 3” changes the dice"),
        ("3d6 fire!>5", "changes the dice"),
        ("4d6+2 drop lowest", "straight after them"),
        ("drop lowest 4d6", "straight after them"),
        ("1d20+5 min 10", "To hold a total"),
        ("4d6kh3 drop lowest", "Say it once"),
        ("4d6 keep 2 highest 3", "“3” after"),
        ("5d10 attack >= 6", "Write 5d10>=6 to count, or (5d10) >= 6"),
        ("1d20+5 DC=15", "write >= 15"),
        ("1d20 adv dis", "both advantage and disadvantage"),
        ("2d20 advantage", "Write 1d20 advantage"),
        ("2d6 ! fire + 1d4", "“+ 1d4” would not count"),
        ("1d20+5 ! hit >= 15", "“>= 15” would not count"),
        ("8d6 >= 2d6", "“2d6” after"),
        ("2d10 ! 10", "Take out the space to explode"),
        ("{d6, d8", "missing }"),
    ],
)
def test_what_could_mean_two_things_is_refused(text, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        read(text)


@pytest.mark.parametrize(
    ("texts", "ours"),
    [
        (["+d20", "-d20", "+d20+5", "(Attack) -d20", "3#+d20"], "d20 adv"),
        (["sw8"], "{1d8!, 1d6!}kh1"),
        (["4cod"], "4d10!t8"),
        (["4wod8+2"], "4d10t8f1"),
        (["sr6"], "6d6t5"),
        (["6d6 alien", "alien6"], "6d6t6"),
        (["wng dn2 4d6"], "4d6t4"),
        (["dndstats"], "6 4d6kh3"),
        (["7k3"], "7d10!!k3"),
        (["!rr 3 1d20", "3 times 1d20"], "3 1d20"),
        (["1d20 twice", "4d6 drop lowest 2 times", "4d6kh3 six times"], "2 1d20"),
        (["three d6 + 2", "roll two d6"], "3d6"),
        (["1 d 20", "5 + 1d 20"], "1d20"),
        (["5d10cs>=8", "5d10 cs>=8"], "5d10>=8"),
        (["4d6x", "4d6xo", "4d6x>5", "3d6 exploding", "exploding 3d6"], "3d6!"),
        (["ceil(1d6/2)"], "(1d6+1)/2"),
        (["8d6 half", "half of 8d6"], "(8d6)/2"),
        (["4d6 keep 3", "4d6 best 3", "4d6 keep highest three", "2d20 take the higher"], "kh3"),
        (["4d6-L", "4d6 drop low", "4d6 without the lowest", "4d6 - lowest"], "dl1"),
        (["2d6 reroll 1s", "2d6 fire, rerolling ones"], "2d6ro1"),
        (["1d4-2 minimum 1"], "max(1d4-2, 1)"),
        (["1d20 ea", "1d20 double advantage"], "3d20kh1"),
    ],
)
def test_another_habit_is_refused_with_ours(texts, ours):
    assert read(ours if "d" in ours[1:] else f"4d6{ours}")
    for text in texts:
        with pytest.raises(Refusal, match=re.escape(ours)):
            read(text)


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["p 1d20", "/gmroll 1d20", "/w gm 1d20", "1d20 private", "secret 1d20"], "to_gm option"),
        (["s 4d6", "nr 4d6", "ul 4d6", "1d20 -b 2"], "another bot's flag"),
        (["1d20 advantge", "1d20 mit Vorteil", "1d20 con ventaja"], "write adv or dis"),
        (["1d6 times 2", "1d6 fire divided by 2", "1d20 add 5"], "as arithmetic"),
        (["1d20 plus five", "1d20 attack - two"], "in figures"),
        (["1d20+5 => 15"], "Write >="),
        (["3d6>3f<2"], "Write f1"),
        (["5d10 count 8+"], "put >=8"),
        (["1d20 for mum <3"], "heart"),
    ],
)
def test_words_that_ask_for_something_are_no_title(texts, words):
    for text in texts:
        with pytest.raises(Refusal, match=words):
            read(text)


TERMS = ["d6", "2d4", "3", "3d4kh2", "2d6ro1", "4dF", "2d4mi2", "(d4+1)", "max(d4, d6)", "3d4t3"]
LABELS = ["cold", "acid splash", "Bob's", "half-elf", "épée", "(fire)", "[+1]", "dex", "extra", ""]


def test_labels_between_terms_never_change_the_odds():
    rng = Random(1)
    for _ in range(150):
        terms = ["d4", *rng.choices(TERMS, k=rng.randint(1, 3))]
        signs = ["", *rng.choices(["+", " + ", " -", " − ", " plus ", " x "], k=len(terms) - 1)]
        plain = [sign + term for sign, term in zip(signs, terms, strict=True)]
        labelled = "".join(f"{each} {rng.choice(LABELS)} " for each in plain)
        text = f"{rng.choice(LABELS)} {labelled}"
        assert solve(read(text)) == solve(read("".join(plain))), text


SCRAPS = [*TERMS, *COMMENTS, "+", "-", "+7", "-7", "x", "(", ")", ",", "!", "kh1", "adv", "; "]


def jumbles(seed):
    """Each text that is accepted, with its rolls."""
    rng = Random(seed)
    for _ in range(4000):
        scraps = ["2d8", *rng.choices(SCRAPS[:10] * 3 + SCRAPS + SCRAPS[-12:] * 4, k=3)]
        rng.shuffle(scraps)
        text = "".join(each + rng.choice([" ", " ", " + ", ""]) for each in scraps)
        if "#" not in text:
            with suppress(Refusal):
                yield text, read(text)


def test_no_accepted_text_leaves_notation_in_its_title():
    notation = re.compile(r"\b\d*d(\d+|F)\b|(\+|(?<!\w)-) ?\d+\b|\bkh\d\b|\badv\b")
    accepted = dict(jumbles(2))
    assert len(accepted) > 500
    for text, rolls in accepted.items():
        assert not any(notation.search(each.reading.comment) for each in rolls), text


def test_the_notation_shown_reads_as_the_same_roll():
    for text, (first, *_) in dict(jumbles(3)).items():
        (again,) = read(first.reading.notation)
        assert (again.term, again.reading.test) == (first.term, first.reading.test), text
