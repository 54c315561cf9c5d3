"""Exact values for one character: evaluation, dice, events and odds."""
