"""Documents with their layers and entities, as the rows that coreference reads."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges, seed
from rulener.coref.columns import capped, running_total
from rulener.coref.language import Language
from rulener.coref.spans import span_keys
from rulener.coref.words import Animacy, Label, Number, Pos, Words
from rulener.document import Document, Entity, Span
from rulener.engine import Engine
from rulener.text.constants import COARSE_CLASS, COUNT, FINE_CLASS
from rulener.text.passages import Batch, batches

_SAME_POS = {"PROPN": "NOUN", "AUX": "VERB", "SYM": "PUNCT"}
_ANIMACY = {"Anim": Animacy.ANIMATE, "Inan": Animacy.INANIMATE}
_NUMBER = {"Sing": Number.SINGULAR, "Plur": Number.PLURAL}

Columns = dict[str, NDArray]


class WordReader:
    def __init__(self, engine: Engine, language: Language) -> None:
        self._engine, self._language, self.first_class = engine, language, 0
        annotator = engine.stages.annotator
        self.vocabulary = annotator.pos_tagger[1].vocabulary
        traits = [_traits(tag, language.construct) for tag in annotator.tags]
        self._tags = np.array(traits, np.uint8).T
        self._animacy = np.array(
            [_ANIMACY.get(name, Animacy.UNKNOWN) for name in annotator.animacy.names], np.uint8
        )
        self._rule_ids = {each.name: each.id for each in engine.stages.sources.all if each.rule}

    def __call__(self, texts: Iterable[str | Document]) -> Iterator[tuple[Words, list[Document]]]:
        """Whole documents with their entities, and their words, about a batch at a time."""
        for batch in batches(texts):
            if given := [each.document for each in batch.pieces if each.end == len(each.whole)]:
                documents = list(self._engine.pipe(given))
                for document, own in zip(documents, given, strict=True):
                    document.chains = own.chains
                parts = [self._layers(batch) for batch in batches(given)]
                columns = {name: np.concatenate([own[name] for own in parts]) for name in parts[0]}
                columns |= self._entities(columns, documents)
                yield self._language.annotate(columns), documents

    def _layers(self, batch: Batch) -> Columns:
        layers = self._engine.layers(batch.texts)
        tokens = layers.words
        piece, start, end = tokens.letters.locate(tokens.starts, tokens.ends)
        pos, construct, number, guessed, proper = self._tags[:, layers.tags]
        opens_sentence = np.zeros(len(tokens), bool)
        opens_sentence[tokens.sentences[:-1]] = True
        known = self.vocabulary.table[self.vocabulary.words.rows(tokens.hashes) + 1]
        columns = {
            "spelling": tokens.hashes,
            "letters": tokens.lengths.astype(np.uint64),
            "pos": pos,
            "proper": proper > 0,
            "cluster": known[:, FINE_CLASS] + self.first_class,
            "broad_cluster": known[:, COARSE_CLASS] + self.first_class,
            "ending": tokens.letters.hash(np.maximum(tokens.ends - 2, tokens.starts), tokens.ends),
            "rarity": capped(20 - np.frexp(known[:, COUNT].astype(np.float32))[1]),
            "construct": construct > 0,
            "number": number,
            "animacy": np.where(layers.animacy > 0, self._animacy[layers.animacy], guessed),
            "attached": layers.is_clitic,
            "opens_sentence": opens_sentence,
            "start": start + batch.shifts[piece],
            "end": end + batch.shifts[piece],
        }
        closed = [number for number, own in enumerate(batch.pieces) if own.end == len(own.whole)]
        ends = piece.searchsorted(closed, "right")
        added = ends + np.arange(len(ends))
        rows = np.insert(np.arange(len(tokens)), ends, len(tokens))
        columns = {name: np.append(c, c.dtype.type(0))[rows] for name, c in columns.items()}
        columns["pos"][added], columns["opens_sentence"][added] = Pos.PUNCT, True
        return columns

    def _entities(self, columns: Columns, documents: list[Document]) -> Columns:
        entities = [entity for document in documents for entity in document.entities]
        first, stop = _token_ranges(columns, [document.entities for document in documents])
        numbers, size = dict(Label.__members__), len(columns["pos"])
        owner, inside = ranges(first, np.maximum(stop - first, 0))
        label, entity_id = np.zeros(size, np.uint8), np.zeros(size, np.uint64)
        label[inside] = np.array([numbers.get(each.label, Label.OTHER) for each in entities])[owner]
        stated: dict[tuple[str, str, str], set[str]] = {}
        entity_id[inside] = np.array([self._id(e, stated) for e in entities], np.uint64)[owner]
        opens_entity = np.zeros(size, bool)
        opens_entity[first[first < stop]] = True
        return {"label": label, "opens_entity": opens_entity, "entity_id": entity_id}

    def _id(self, entity: Entity, stated: dict[tuple[str, str, str], set[str]]) -> int:
        """The id that a rule or a lexicon states. `entity.id` would run the linker, too."""
        if not (own := self._rule_ids.get(entity.source)):
            if (key := (entity.text, entity.label, entity.source)) not in stated:
                stated[key] = {row["id"] for row in entity.entries if row.get("id")}
            ids = stated[key]
            doubtful = len(ids) > 1 or entity.source == "correction"
            own = entity.id if doubtful else min(ids, default=None)
        return seed(own) if own else 0


def marked_spans(words: Words, documents: list[Document]) -> tuple[NDArray, NDArray]:
    """The span key of each mention in the documents' chains, and the number of its chain."""
    marked = [document.chains or [] for document in documents]
    sizes = [len(chain) for chains in marked for chain in chains]
    spans = [[span for chain in chains for span in chain] for chains in marked]
    first, stop = _token_ranges(vars(words), spans)
    return span_keys(first, stop)[first < stop], np.arange(len(sizes)).repeat(sizes)[first < stop]


def _token_ranges(columns: Columns, spans: list[list[Entity]] | list[list[Span]]) -> list[NDArray]:
    """The first and stop token of each document's spans."""
    closes = columns["letters"] == 0
    base = running_total(closes)[:-1] << 32 | closes * 0xFFFFFFFF
    own = np.arange(len(spans)).repeat([len(each) for each in spans]) << 32
    start = np.array([span.start for each in spans for span in each], np.int64)
    end = np.array([span.end for each in spans for span in each], np.int64)
    first = (base + columns["end"]).searchsorted(own + start, "right")
    return [first, (base + columns["start"]).searchsorted(own + end)]


def _traits(tag: str, construct: str) -> tuple[int, bool, int, int, bool]:
    """A tag's part of speech, state, number and animacy, and whether it is a proper noun."""
    pos, _, listed = tag.partition(" ")
    features = dict(feature.partition("=")[::2] for feature in listed.split("|"))
    return (
        Pos.__members__.get(_SAME_POS.get(pos, pos), Pos.X),
        bool(construct) and construct in listed.split("|"),
        _NUMBER.get(features.get("Number", ""), Number.UNKNOWN),
        _ANIMACY.get(features.get("Animacy", ""), Animacy.UNKNOWN),
        pos == "PROPN",
    )
