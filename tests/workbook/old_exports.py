"""Comparing an export with what an earlier release exported from the same workbook."""

import json
from pathlib import Path


def people_in(path):
    return json.loads(Path(path).read_text("utf-8"))


def with_true_fate(then, now):
    """Give an old person with the `fate` of today's exports: the age at death that is in store.

    It used to leave out the age at which the rules end a life, and the spared and the dead had one.
    """
    if "fate" not in then or now["fate_is_typed"]:
        return then
    if then["spared"] or then["died"] is not None:
        return then | {"fate": None}
    ages = [age for age in (then["fate"], then.get("dies_at")) if age is not None]
    return then | {"fate": min(ages, default=None)}
