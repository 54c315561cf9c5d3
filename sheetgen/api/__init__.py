"""The library's verbs, one for each command. None of them prints or exits."""
