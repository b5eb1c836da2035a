"""Training the segmenter and the part-of-speech tagger."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from rulener.arrays import sorted_unique
from rulener.document import Document, Token
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ChainSettings
from rulener.pipeline.stages import Options, Stages
from rulener.tagger.spans import Chain, allowed, to_tags
from rulener.tagger.templates import OFFSETS, PLACE_COLUMNS
from rulener.text.letters import Tokens
from rulener.training import session
from rulener.training.chain import ChainTrainer, tokens_in
from rulener.training.examples import Examples, ExampleStore
from rulener.training.reader import ExampleReader, groups, letter_spans


def train_segment(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    seed: int = 0,
    progress: session.Progress = True,
) -> Path:
    """Learn where words end from the documents' tokens, and save the model in the pack `output`."""
    target = session.Target(pack, output)

    def examples(reader: ExampleReader, group: list[Document]) -> Examples:
        tokens = reader.scan(group).tokens
        starts, ends = letter_spans(tokens.letters, [each.tokens for each in group])
        bounds = sorted_unique(
            np.concatenate([tokens.at[starts], tokens.at[ends], tokens.sentences])
        )
        return reader.examples(
            tokens, to_tags(len(tokens), bounds[:-1], bounds[1:] - 1, bounds[1:] * 0)
        )

    worded = (document for document in documents if document.tokens)
    return target.save(
        segment=_fit(target, "segmenter", worded, examples, ["word"], seed, progress)
    )


def train_pos(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    seed: int = 0,
    progress: session.Progress = True,
) -> Path:
    """Learn the `pos` and `features` of the documents' tokens, and save the model in `output`."""
    target = session.Target(pack, output)
    tagged = [each for each in documents if each.tokens and all(t.pos for t in each.tokens)]
    if not tagged:
        raise RulenerError("the corpus has no parts of speech. Use CoNLL-U or the word/TAG format.")
    labels = sorted({_tag(token) for document in tagged for token in document.tokens})
    numbers = {label: number for number, label in enumerate(labels)}

    def examples(reader: ExampleReader, group: list[Document]) -> Examples:
        tokens = reader.scan(group).tokens
        starts, ends = letter_spans(tokens.letters, [each.tokens for each in group])
        tags = np.array([numbers[_tag(token)] for each in group for token in each.tokens])
        starts, tags = starts[starts < ends], tags[starts < ends]
        bounds = sorted_unique(np.append(starts, tokens.letters.bounds))
        words = Tokens(tokens.letters, bounds, np.intersect1d(tokens.sentence_bounds, bounds))
        return reader.examples(
            words, tags[np.maximum(starts.searchsorted(words.starts, "right") - 1, 0)]
        )

    return target.save(pos=_fit(target, "pos", tagged, examples, labels, seed, progress))


def _tag(token: Token) -> str:
    return f"{token.pos} {token.features}".strip()


def _fit(
    target: session.Target,
    task: str,
    documents: Iterable[Document],
    examples: Callable[[ExampleReader, list[Document]], Examples],
    labels: list[str],
    seed: int,
    progress: session.Progress,
) -> ArrayFile:
    settings: ChainSettings = getattr(target.pack.settings, task)
    of_words = task == "pos"
    templates = session.parse_templates(
        settings.features, ["gap"] if of_words else PLACE_COLUMNS, OFFSETS, target.pack
    )
    if any(name in ("role", "pair_role") for each in templates for name, _ in each.parts):
        raise RulenerError(
            "only the tagger of entities knows roles.", target.pack.folder / "pack.yaml"
        )
    reader = ExampleReader(Stages(Options(target.pack.folder), labels=[]), templates, of_words)
    anything = Chain(np.ones((len(labels),) * 2), *np.ones((2, len(labels))))
    with ExampleStore() as store:
        for group in groups(documents):
            store.add(examples(reader, group))
        if not store.blocks:
            raise RulenerError("the corpus has no words. Separate them by spaces, or use CoNLL-U.")
        trainer = ChainTrainer(
            store, templates, anything if of_words else allowed(1, False), settings, seed
        )
        epochs = trainer.epochs(store.blocks)
        with session.progress_bar("Training", tokens_in(epochs), progress) as tick:
            state = trainer.fit(trainer.blank(), epochs, tick)
        return ArrayFile.of_parts(tagger=trainer.export(state, reader.header(labels)))
