"""A campaign as linked articles, and those as Obsidian notes or as a Foundry journal."""
