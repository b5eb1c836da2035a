"""Coreference: the phrases of a text that refer to the same thing, as chains of mentions."""

from rulener.coref.resolver import Mention, Resolver

__all__ = ["Mention", "Resolver"]
