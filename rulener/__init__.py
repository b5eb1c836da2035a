"""Neural-free named-entity recognition for Arabic, Chinese and Persian."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rulener.document import Document, Entity
from rulener.errors import RulenerError, RulenerWarning

if TYPE_CHECKING:
    from rulener.engine import Engine, load
    from rulener.pack import init_pack

__all__ = ["Document", "Engine", "Entity", "RulenerError", "RulenerWarning", "init_pack", "load"]

# Imported on first use, so that `rulener --help` does not wait for numpy.
_MODULES = {"Engine": "engine", "load": "engine", "init_pack": "pack"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'rulener' has no attribute '{name}'")
    return getattr(import_module(f"rulener.{_MODULES[name]}"), name)
