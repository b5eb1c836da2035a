"""The engine's layers and entities for a batch, as the rows that coreference reads."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import ranges, seed
from rulener.coref.columns import capped
from rulener.coref.language import Language
from rulener.coref.spans import span_keys
from rulener.coref.words import Animacy, Label, Number, Pos, Words
from rulener.document import Document, Entity
from rulener.engine import Engine
from rulener.pipeline.reading import Reading
from rulener.text.constants import COUNT, FINE_CLASS
from rulener.text.passages import Batch, batches

_SAME_POS = {"PROPN": "NOUN", "AUX": "VERB", "SYM": "PUNCT"}
_ANIMACY = {"Anim": Animacy.ANIMATE, "Inan": Animacy.INANIMATE}
_NUMBER = {"Sing": Number.SINGULAR, "Plur": Number.PLURAL}


class WordReader:
    def __init__(self, engine: Engine, language: Language) -> None:
        self._engine, self._language = engine, language
        annotator = engine.stages.annotator
        self.vocabulary = annotator.pos_tagger[1].vocabulary
        self._tags = np.array([_traits(tag) for tag in annotator.tags], np.uint8).T
        self._animacy = np.array(
            [_ANIMACY.get(name, Animacy.UNKNOWN) for name in annotator.animacy.names], np.uint8
        )
        self._labels = np.array(
            [Label.__members__.get(name, Label.OTHER) for name in engine.stages.labels.names],
            np.uint8,
        )

    def __call__(self, texts: Iterable[str | Document]) -> Iterator[tuple[Words, list[Document]]]:
        """Whole documents with their entities, and their words, about a batch at a time."""
        unfinished: list[Words] = []
        for batch in batches(texts):
            words = self._read_batch(batch)
            closed = [piece.given for piece in batch.pieces if piece.end == len(piece.whole)]
            if documents := list(self._engine.pipe(closed)):
                stop = np.flatnonzero(words.letters == 0)[-1] + 1
                yield Words.join([*unfinished, words[:stop]]), documents
                unfinished, words = [], words[stop:]
            unfinished.append(words)

    def _read_batch(self, batch: Batch) -> Words:
        reading = self._engine.read(batch.texts)
        entities = [document.entities for document in self._engine.documents(reading)]
        layers, tokens = reading.layers, reading.layers.words
        piece, start, end = tokens.letters.locate(tokens.starts, tokens.ends)
        pos, ezafe, number, guessed, proper = self._tags[:, layers.tags]
        opens_sentence = np.zeros(len(tokens), bool)
        opens_sentence[tokens.sentences[:-1]] = True
        known = self.vocabulary.table[self.vocabulary.words.rows(tokens.hashes) + 1]
        columns = {
            "spelling": tokens.hashes,
            "letters": tokens.lengths.astype(np.uint64),
            "pos": pos,
            "proper": proper > 0,
            "cluster": known[:, FINE_CLASS],
            "rarity": capped(20 - np.frexp(known[:, COUNT].astype(np.float32))[1]),
            "ezafe": ezafe > 0,
            "number": number,
            "animacy": np.where(layers.animacy > 0, self._animacy[layers.animacy], guessed),
            "attached": layers.is_clitic,
            "opens_sentence": opens_sentence,
            "start": start + batch.shifts[piece],
            "end": end + batch.shifts[piece],
            **self._entity_columns(reading, entities),
        }
        closed = [number for number, own in enumerate(batch.pieces) if own.end == len(own.whole)]
        ends = piece.searchsorted(closed, "right")
        columns = {name: np.insert(column, ends, 0) for name, column in columns.items()}
        added = ends + np.arange(len(ends))
        columns["pos"][added], columns["opens_sentence"][added] = Pos.PUNCT, True
        return self._language.annotate(columns)

    def _entity_columns(self, reading: Reading, entities: list[list[Entity]]) -> dict[str, NDArray]:
        tokens, winners = reading.layers.words, reading.winners
        first, stop = tokens.at[winners.start], tokens.at[winners.end - 1] + 1
        ids = [seed(entity.id) if entity.id else 0 for found in entities for entity in found]
        owner, inside = ranges(first, stop - first)
        label, entity_id = np.zeros(len(tokens), np.uint8), np.zeros(len(tokens), np.uint64)
        label[inside] = self._labels[winners.label[owner]]
        entity_id[inside] = np.array(ids, np.uint64)[owner]
        opens_entity = np.zeros(len(tokens), bool)
        opens_entity[first] = True
        return {"label": label, "opens_entity": opens_entity, "entity_id": entity_id}


def marked_spans(words: Words, documents: list[Document]) -> tuple[NDArray, NDArray]:
    """The span key of each mention in the documents' chains, and the number of its chain."""
    chains = [(n, chain) for n, document in enumerate(documents) for chain in document.chains or ()]
    rows = [(n, s.start, s.end, number) for number, (n, own) in enumerate(chains) for s in own]
    document, start, end, chain = np.array(rows, np.int64).reshape(-1, 4).T
    real = np.flatnonzero(words.letters)
    base = words.document[real] << 32
    first = (base + words.end[real]).searchsorted((document << 32) + start, "right")
    stop = (base + words.start[real]).searchsorted((document << 32) + end)
    filled = first < stop
    return span_keys(real[first[filled]], real[stop[filled] - 1] + 1), chain[filled]


def _traits(tag: str) -> tuple[int, bool, int, int, bool]:
    """A tag's part of speech, ezafe, number and animacy, and whether it is a proper noun."""
    pos, _, listed = tag.partition(" ")
    features = dict(feature.partition("=")[::2] for feature in listed.split("|"))
    return (
        Pos.__members__.get(_SAME_POS.get(pos, pos), Pos.X),
        features.get("Ezafe") == "Yes",
        _NUMBER.get(features.get("Number", ""), Number.UNKNOWN),
        _ANIMACY.get(features.get("Animacy", ""), Animacy.UNKNOWN),
        pos == "PROPN",
    )
