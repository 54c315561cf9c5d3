"""What a ruleset need not spell out, since the rest of it says so."""

from sheetgen.language.fields import CHOSEN_CATEGORY, LEFT_PLAY
from sheetgen.ruleset.schema import InputSpec, RulesetSpec

_CATEGORY = InputSpec(one_of="categories", default=None, aliases=["Category"], main=True)
_LEFT_PLAY = InputSpec(label="Left play as", type="text")


def with_implied_fields(spec: RulesetSpec) -> RulesetSpec:
    inputs, steps = dict(spec.inputs), spec.all_steps()
    changed = {name for step in steps for name in step.change}
    for name, entry in spec.inputs.items():
        if entry.share_of is not None:
            least = entry.min or 0
            inputs[name] = entry.model_copy(update={"type": "whole", "min": least})
        elif name in changed and entry.roll is not None and entry.min is None:
            # A score that events change is no longer one that its dice must be able to give.
            inputs[name] = entry.model_copy(update={"min": 0})
    if any(step.ends for step in steps):
        inputs.setdefault(LEFT_PLAY, _LEFT_PLAY)
    if spec.categories_follow == CHOSEN_CATEGORY and CHOSEN_CATEGORY not in (
        *spec.values,
        *spec.settings,
    ):
        inputs = {CHOSEN_CATEGORY: _CATEGORY} | inputs
    return spec.model_copy(update={"inputs": inputs})


def sex_apart(spec: RulesetSpec) -> tuple[RulesetSpec, str | None]:
    """Give the spec, and the input for sex if that is not to be taken for the first choice.

    Groups do not intermarry, so men and women must not be two groups. Both are still drawn.
    """
    npcs, choices = spec.npcs, [name for name, entry in spec.inputs.items() if entry.one_of]
    if spec.group_by or not (npcs and npcs.names) or choices[:1] != [npcs.names.sex]:
        return spec, None
    if npcs.names.styles:  # they are given for each sex, so the author counts on those groups
        return spec, None
    everyone = dict(npcs.everyone)
    if "default" not in spec.inputs[choices[0]].model_fields_set:
        everyone.setdefault(choices[0], {"others": 1})
    drawn = npcs.model_copy(update={"everyone": everyone})
    return spec.model_copy(update={"npcs": drawn}), choices[0]
