"""Jinja2 templates and stylesheets for everything that is printed."""
