"""From mentions to referents: each entity's headword, page, id and containing places."""

from rulener.linking.linker import Linker

__all__ = ["Linker"]
