"""The tables that people are made from: names, trades, looks, manners, wants and deaths."""
