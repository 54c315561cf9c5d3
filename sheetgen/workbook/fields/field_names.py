"""The names of the fields that the Roster's formulas add to a person's."""

# The years that hold for the whole campaign.
CAMPAIGN_YEAR, COMPARE_YEAR, START_YEAR = "campaign_year", "compare_year", "_start_year"

# What a command leaves in hidden cells.
RAN_TO = "_ran_to"  # the year that their events have run to
DIED_EXACTLY = "_died_exactly"  # Died shows only the whole year
KNOWN_AS, KNOWN_BIRTH = "_known_as", "_known_birth"  # tell a row from a copy, or a successor

# What is worked out.
COMPARED = "_compared"  # the year to compare with, if it is an earlier one
BEGAN_IN = "_began"  # the campaign's first year, or else this one
BIRTH = "_birth"
TRUE_AGE = "_true_age"  # blank for the unborn
AS_OF = "_as_of"  # the last year in which they are known to have lived
OWN_YEAR = "_own_year"  # their birth plus the years that they have lived through
OWN_LAST_AGE = "_own_last_age"  # at death, but for History and the disasters
LAST_AGE = "_last_age"  # at the death that has come, or else at the next
# What two columns show, where History has set the true age apart from the one that the rules use.
SHOWN = {"age": "_age_shown", "next_at": "_next_at_shown"}
