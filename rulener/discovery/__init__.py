"""From a pile of text to a better lexicon: find unknown words, review them, add them."""

from rulener.discovery.append import Changes, Conflict, add_entries
from rulener.discovery.importers import FORMATS, import_lexicon
from rulener.discovery.marking import locate_unknown, mark_unknown
from rulener.discovery.search import Holding, search_lexicons
from rulener.discovery.sheet import UnknownWord, read_sheet, write_sheet
from rulener.discovery.unknown import MIN_SCORE, find_unknown
from rulener.discovery.update import review, update_lexicon

__all__ = [
    "FORMATS",
    "MIN_SCORE",
    "Changes",
    "Conflict",
    "Holding",
    "UnknownWord",
    "add_entries",
    "find_unknown",
    "import_lexicon",
    "locate_unknown",
    "mark_unknown",
    "read_sheet",
    "review",
    "search_lexicons",
    "update_lexicon",
    "write_sheet",
]
