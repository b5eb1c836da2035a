"""Training the segmenter and the part-of-speech tagger."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from rulener.arrays import sorted_unique
from rulener.document import Document, Token
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.pack.settings import ChainSettings
from rulener.pipeline.stages import Options, Stages
from rulener.tagger.context import CONTEXT_COLUMNS
from rulener.tagger.crf import Chain
from rulener.tagger.features import TokenFeatures
from rulener.tagger.spans import allowed, to_tags
from rulener.tagger.tagger import Viewpoint, channel_names
from rulener.text.letters import Tokens
from rulener.training import session
from rulener.training.chain import ChainTrainer, Examples


def train_segment(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    seed: int = 0,
    progress: bool = True,
) -> Path:
    """Learn where words end from the documents' tokens, and save the model in the pack `output`."""
    target, stages, viewpoint = _start(pack, output)
    settings = target.pack.settings.segmenter
    features = session.token_features(settings, CONTEXT_COLUMNS, target.pack)
    parts = []
    for group in session.groups(document for document in documents if document.tokens):
        scan = stages.scanner([document.text for document in group])
        tokens = scan.tokens
        starts, ends = session.letter_spans(tokens.letters, [each.tokens for each in group])
        bounds = sorted_unique(
            np.concatenate([tokens.at[starts], tokens.at[ends], tokens.sentences])
        )
        tags = to_tags(len(tokens), bounds[:-1], bounds[1:] - 1, bounds[1:] * 0)
        columns = viewpoint.of_tokens(scan, {}, session.styles(group))
        parts.append(session.examples(features, columns, tags, group))
    if not parts:
        raise RulenerError("the corpus has no words. Separate them by spaces, or use CoNLL-U.")
    header = session.model_header(["word"], viewpoint)
    model = _fit(parts, features, allowed(1, outside=False), settings, header, seed, progress)
    return target.save(segment=model)


def train_pos(
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    seed: int = 0,
    progress: bool = True,
) -> Path:
    """Learn the `pos` and `features` of the documents' tokens, and save the model in `output`."""
    target, stages, viewpoint = _start(pack, output)
    settings = target.pack.settings.pos
    features = session.token_features(settings, ["gap"], target.pack)
    tagged = [each for each in documents if each.tokens and all(t.pos for t in each.tokens)]
    if not tagged:
        raise RulenerError("the corpus has no parts of speech. Use CoNLL-U or the word/TAG format.")
    labels = sorted({_tag(token) for document in tagged for token in document.tokens})
    numbers = {label: number for number, label in enumerate(labels)}
    parts = []
    for group in session.groups(tagged):
        tokens = stages.scanner.tokenizer(stages.alphabet([document.text for document in group]))
        starts, ends = session.letter_spans(tokens.letters, [each.tokens for each in group])
        tags = np.array([numbers[_tag(token)] for each in group for token in each.tokens])
        starts, tags = starts[starts < ends], tags[starts < ends]
        bounds = sorted_unique(np.append(starts, tokens.letters.bounds))
        words = Tokens(tokens.letters, bounds, np.intersect1d(tokens.sentence_bounds, bounds))
        tags = tags[np.maximum(starts.searchsorted(words.starts, "right") - 1, 0)]
        columns = viewpoint.of_words(words, session.styles(group))
        parts.append(session.examples(features, columns, tags, group))
    anything = Chain(np.ones((len(labels),) * 2), *np.ones((2, len(labels))))
    header = session.model_header(labels, viewpoint)
    return target.save(pos=_fit(parts, features, anything, settings, header, seed, progress))


def _tag(token: Token) -> str:
    return f"{token.pos} {token.features}".strip()


def _start(pack: PathLike, output: PathLike) -> tuple[session.Target, Stages, Viewpoint]:
    target = session.Target(pack, output)
    stages = Stages(Options(target.pack.folder), labels=[])
    scanner = stages.scanner
    return (
        target,
        stages,
        Viewpoint(scanner, stages.labels, scanner.vocabulary, channel_names(scanner)),
    )


def _fit(
    parts: list[Examples],
    features: TokenFeatures,
    chain: Chain,
    settings: ChainSettings,
    header: dict,
    seed: int,
    progress: bool,
) -> ArrayFile:
    trainer = ChainTrainer(Examples.join(parts), features.templates, chain, settings, seed)
    with session.progress_bar("Training", trainer.steps(), progress) as tick:
        return ArrayFile.of_parts(tagger=trainer.fit(header, tick))
