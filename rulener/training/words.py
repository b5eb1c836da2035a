"""Training a new segmenter or part-of-speech tagger. The tasks are `segment` and `pos`."""

from collections.abc import Iterable, Iterator

import numpy as np

from rulener.arrays import sorted_unique
from rulener.document import Document, Token
from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.pack import Pack
from rulener.pack.settings import ChainSettings
from rulener.pipeline.stages import Options, Stages
from rulener.tagger.spans import to_tags
from rulener.tagger.templates import OFFSETS, PLACE_COLUMNS, Template
from rulener.text.letters import Tokens
from rulener.training import session
from rulener.training.chain import ChainTrainer, allowed_for, tokens_in
from rulener.training.examples import Examples, ExampleStore
from rulener.training.reader import ExampleReader, groups, letter_spans

NOTHING_TO_LEARN = {
    "segment": "the corpus has no words. Separate them by spaces, or use CoNLL-U.",
    "pos": "the corpus has no parts of speech. Use CoNLL-U or the word/TAG format.",
}


def fit_words(
    task: str, pack: Pack, documents: Iterable[Document], seed: int, progress: session.Progress
) -> ArrayFile:
    documents, labels = labelled(task, documents), ["word"]
    if task == "pos":
        documents = list(documents)
        labels = sorted({tag_of(token) for document in documents for token in document.tokens})
    settings, templates = settings_of(task, pack)
    reader = ExampleReader(Stages(Options(pack.folder), labels=[]), templates, task == "pos")
    with ExampleStore() as store:
        for group in groups(documents):
            store.add(EXAMPLES[task](reader, group, labels))
        if not store.blocks:
            raise RulenerError(NOTHING_TO_LEARN[task])
        trainer = ChainTrainer(store, templates, allowed_for(task, len(labels)), settings, seed)
        epochs = trainer.epochs(store.blocks)
        with session.progress_bar("Training", tokens_in(epochs), progress) as tick:
            state = trainer.fit(trainer.blank(), epochs, tick)
        return ArrayFile.of_parts(tagger=trainer.export(state, reader.header(labels)))


def labelled(task: str, documents: Iterable[Document]) -> Iterator[Document]:
    return (x for x in documents if x.tokens and (task != "pos" or all(t.pos for t in x.tokens)))


def tag_of(token: Token) -> str:
    return f"{token.pos} {token.features}".strip()


def settings_of(task: str, pack: Pack) -> tuple[ChainSettings, list[Template]]:
    settings = pack.settings.pos if task == "pos" else pack.settings.segmenter
    columns = ["gap"] if task == "pos" else PLACE_COLUMNS
    templates = session.parse_templates(settings.features, columns, OFFSETS, pack)
    if any(name in ("role", "pair_role") for each in templates for name, _ in each.parts):
        raise RulenerError("only the tagger of entities knows roles.", pack.folder / "pack.yaml")
    return settings, templates


def _cut_examples(reader: ExampleReader, group: list[Document], labels: list[str]) -> Examples:
    tokens = reader.scan(group).tokens
    starts, ends = letter_spans(tokens.letters, [each.tokens for each in group])
    bounds = sorted_unique(np.concatenate([tokens.at[starts], tokens.at[ends], tokens.sentences]))
    tags = to_tags(len(tokens), bounds[:-1], bounds[1:] - 1, bounds[1:] * 0)
    return reader.examples(tokens, tags)


def _pos_examples(reader: ExampleReader, group: list[Document], labels: list[str]) -> Examples:
    tokens, numbers = reader.scan(group).tokens, {label: n for n, label in enumerate(labels)}
    starts, ends = letter_spans(tokens.letters, [each.tokens for each in group])
    tags = np.array([numbers[tag_of(token)] for each in group for token in each.tokens])
    starts, tags = starts[starts < ends], tags[starts < ends]
    bounds = sorted_unique(np.append(starts, tokens.letters.bounds))
    words = Tokens(tokens.letters, bounds, np.intersect1d(tokens.sentence_bounds, bounds))
    own = np.maximum(starts.searchsorted(words.starts, "right") - 1, 0)
    return reader.examples(words, tags[own])


EXAMPLES = {"segment": _cut_examples, "pos": _pos_examples}
