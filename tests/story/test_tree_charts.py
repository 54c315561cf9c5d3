from sheetgen.simulation.households.village import carry_on
from sheetgen.story.tree_charts import charts
from tests.simulation.households.families import HARROWS, STEPFAMILY, YEAR, family, game, village


def drawn(people, **options):
    names = {person.id: person.name.split()[0] for person in people}
    return [
        "".join("|" if rail else "." for rail in line.rails)
        + "+" * line.is_spouse
        + names[line.person]
        + (f" > {line.see}" if line.see else "")
        for chart in charts(people, **options)
        for line in chart.lines
    ]


def test_a_family_is_one_chart_with_children_under_each_spouse():
    lines = ["Edric", "+Maud", "|Joan", "|Piers", "|+Isolde", "||Alys", "|.Wat", ".Hugh"]
    assert drawn(family(HARROWS)) == lines


def test_children_are_set_out_once_and_pointed_to_after_that():
    lines = ["Odo", ".Ralf", "+Maud", ".Tam", "Maud", ".Ilse", "+Odo > 1"]
    assert drawn(family(STEPFAMILY)) == lines


def test_a_branch_gets_its_own_chart_when_asked():
    people = family("A\nB,,,,A\nC,,,,B\nD,,,,C")
    assert drawn(people, branches=[3]) == ["A", ".B", "..C > 2", "C", ".D"]


def test_one_persons_tree_leaves_out_other_families():
    people = family(HARROWS + "X\nY,,,,X\nZ")
    assert drawn(people, who=[10]) == ["X", ".Y"]
    assert drawn(people, who=[11]) == ["Z"]


def test_someone_who_is_their_own_ancestor_is_still_drawn():
    assert drawn(family("A,,,,B\nB,,,,A"), who=[1]) == ["A", ".B", "..A > 1"]


def test_three_centuries_fit_their_pages_and_leave_nobody_out():
    people = carry_on(village("d20", 60), game("d20"), YEAR, 1300).people
    all_charts = charts(people)
    lines = [line for chart in all_charts for line in chart.lines]
    parents = {id for person in people for id in person.parents}
    with_kin = {p.id for p in people if p.parents or p.marriages or p.id in parents}
    assert {line.person for line in lines} == with_kin
    assert sorted(line.person for line in lines if line.depth and not line.is_spouse) == sorted(
        person.id for person in people if person.parents
    )
    assert max(line.depth for line in lines) == 6
    for line in (line for line in lines if line.see):
        assert line.person in [other.person for other in all_charts[line.see - 1].lines]


def test_children_of_two_families_stand_in_the_one_whose_name_they_have():
    people = family(
        "Rod Harrow\nGil Harrow,,,,Rod Harrow\nPia Harrow,,,,Rod Harrow\n"
        "Ald Varn\nEd Varn,,,,Ald Varn\nLora Varn,,,,Ed Varn,Pia Harrow"
    )
    assert drawn(people) == ["Rod", "|Gil", ".Pia", ".+Ed > 2", "Ald", ".Ed", ".+Pia", "..Lora"]
    assert drawn(people, who=[1]) == ["Rod", "|Gil", ".Pia", ".+Ed", "..Lora"]
