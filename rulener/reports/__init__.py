"""Answers from many mentions: an index of names, and a network of who stands with whom."""

from rulener.reports.index import INDEX_FORMATS, Index, build_index
from rulener.reports.network import NETWORK_FORMATS, Network, build_network

__all__ = ["INDEX_FORMATS", "NETWORK_FORMATS", "Index", "Network", "build_index", "build_network"]
