"""The games that are played at random: all that are shipped, and some with odd ways to die."""

from functools import cache

from sheetgen.ruleset.load import built_in
from sheetgen.world.rules import Rules
from tests.campaigns import rules_of
from tests.ruleset.drafts import draft

ODD = {
    "two-killers": """
        inputs: {scars: {type: whole, default: 0}}
        values: {vigour: 10 - scars}
        events:
          fever: {at: 30, every: 3, steps: [{if: roll(d20) == 1, dies: fever}]}
          fall:
            at: 55
            every: 2
            steps: [{if: roll(d3) == 1, set: {scars: scars + 1}}, {if: scars > 3, dies: a fall}]
        """,
    "two-rolls": """
        inputs: {blood: {roll: 2d10}, luck: {roll: 3d6}}
        values: {dies_at: 50 + blood + luck}
        """,
    "moving-end": """
        inputs: {span: {roll: 2d10}, wear: {default: 0}}
        values: {dies_at: 70 + span - wear}
        events:
          toil: {at: 30, every: 5, steps: [{set: {wear: wear + roll(d3) - 1}}]}
          curse: {asks: {years: {}}, steps: [{set: {wear: wear + years}}]}
        """,
    "falling-end": """
        inputs: {frailty: {roll: 3d10}}
        values: {dies_at: 100 - frailty}
        """,
    "changing-race": """
        tables:
          races:
            columns: [adult, old, end]
            rows: {Grub: [10, 30, 50], Moth: [20, 60, 90]}
        categories: {Young: 0, Adult: "races[race].adult", Old: "races[race].old"}
        inputs: {race: {one_of: races, default: Grub}, span: {roll: 2d6}}
        values: {dies_at: "races[race].end + span"}
        events:
          moult: {at: 25, every: 10, steps: [{if: roll(d2) == 1, set: {race: '"Moth"'}}]}
          revert: {steps: [{set: {race: '"Grub"'}}]}
        """,
}
# Each of these ages its people in the same way as a game that is played in every kind of campaign.
ALIKE = ["brp", "cepheus", "pathfinder2", "starfinder"]
GAMES = [name for name in built_in() if name not in ALIKE]
GAMES += ["aging-rolls", "entering-a-category", *ODD]


@cache
def rules_for(game):
    return Rules(draft(ODD[game])) if game in ODD else rules_of(game)
