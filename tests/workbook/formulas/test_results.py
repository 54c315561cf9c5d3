"""A row's results are remembered only while nothing that they rest on changes."""

from sheetgen.workbook.formulas.plan import Plan
from sheetgen.world.person_fields import BORN
from tests.campaigns import rows_holding, village


def test_results_follow_the_inputs_and_the_year():
    campaign = rows_holding(village("d20", 1))
    plan, inputs = Plan(campaign.dated_ruleset), campaign.characters[0].inputs

    def results(plan):
        return plan.evaluator(campaign.dated_engine())(inputs, 7)

    first = results(plan)
    assert results(plan) is first
    inputs[BORN] += 1
    second = results(plan)
    assert first != second == results(Plan(campaign.dated_ruleset))
    campaign.year += 1
    assert second != results(plan) == results(Plan(campaign.dated_ruleset))
