"""Tools for the people who write grammars."""
