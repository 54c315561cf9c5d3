"""What the Roster adds to any ruleset, as expressions that the engine and the formulas share."""
