"""Learning a pack's models from corpora. Matching imports nothing from here."""

from rulener.training.entities import train_entities
from rulener.training.vocabulary import train_vocabulary
from rulener.training.words import train_pos, train_segment

__all__ = ["train_entities", "train_pos", "train_segment", "train_vocabulary"]
