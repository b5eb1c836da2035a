"""Teaching a pack's segmenter and part-of-speech tagger a user's text."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rulener.document import Document
from rulener.engine import Engine, load
from rulener.errors import RulenerError
from rulener.evaluation.entities import Counts
from rulener.evaluation.words import score_pos, score_words
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.formats.inline import read_inline
from rulener.pack import init_pack
from rulener.training import session, words
from rulener.training.finetune import FineTuner, inherited_model
from rulener.training.sentences import Folds, split_sentences, with_seen
from rulener.training.update import CHECK_SET, Comparison, Update

# With more of its words under tags that the model lacks, a corpus follows another scheme.
_MOST_NEW_SHARE = 0.3


def prepare_words(
    task: str,
    pack: PathLike,
    documents: Iterable[Document],
    output: PathLike,
    seed: int = 0,
    progress: session.Progress = True,
    from_scratch: bool = False,
) -> Update:
    """Learn the documents' tokens for the `task`, `segment` or `pos`, and save nothing yet."""
    target = session.Target(pack, output)
    if from_scratch or not target.pack.find(f"models/{task}.npz"):
        new = words.fit_words(task, target.pack, documents, seed, progress)
        return Update(target, {task: new}, "Trained a new model.")
    engine = load(target.pack.folder)
    file, model = inherited_model(engine.stages, task)
    sentences = list(split_sentences(engine.stages.scanner, words.labelled(task, documents)))
    if not (sentences := [each for each in sentences if each.tokens]):
        raise RulenerError(words.NOTHING_TO_LEARN[task])
    checked = list(read_inline(path)) if (path := target.pack.find(CHECK_SET)) else []
    checked = _analysed(engine, checked)
    labels = model.labels
    if task == "pos":
        _use_known_tags(sentences, _analysed(engine, sentences), labels)
        labels = labels + sorted(
            {words.tag_of(t) for each in sentences for t in each.tokens} - {*labels}
        )

    folds, found = Folds(sentences, file), []
    settings, templates = words.settings_of(task, target.pack)
    with (
        FineTuner(task, engine.stages, model, templates, labels, settings, seed) as tuner,
        TemporaryDirectory() as folder,
    ):
        init_pack(folder, target.pack.folder)
        for fold, tagger in tuner.fits(folds, words.EXAMPLES[task], progress):
            new = ArrayFile.of_parts(tagger=tagger)
            new.save(Path(folder, "models", f"{task}.npz"), compress=False)
            found.append(_analysed(load(folder), checked if fold is None else folds.folds[fold]))

    count = sum(len(each.tokens) for each in sentences)
    update = Update(
        target,
        {task: with_seen(new, sentences, file)},
        f"Continued from the pack's model with {count:,} words.",
    )
    if added := labels[len(model.labels) :]:
        update.summary += f" New tags: {', '.join(added)}."
    if gold := [each for fold in folds.held_out for each in folds.folds[fold]]:
        sides = _analysed(engine, gold), [each for own in found[:-1] for each in own]
        title = f"F1 on {len(gold):,} of your sentences, each held out of training"
        update.held_out = Comparison.of(title, *(_counts(task, gold, side) for side in sides))
        # The segmenter has one row, which is its total.
        del update.held_out.rows[: task == "segment"]
        update.comparisons.append(update.held_out)
    if checked:
        title = f"Agreement with the earlier model on the pack's {len(checked):,} check sentences"
        whole = Comparison.of(title, *(_counts(task, checked, x) for x in (checked, found[-1])))
        update.comparisons.append(replace(whole, rows=whole.rows[-1:]))
    return update


def _analysed(engine: Engine, documents: Sequence[Document]) -> list[Document]:
    texts = [each.text for each in documents]
    return [Document(text, layers=x) for text, x in zip(texts, engine.analyze(texts), strict=True)]


def _counts(task: str, gold: list[Document], found: list[Document]) -> dict[str, Counts]:
    return (
        score_pos(gold, found).tags if task == "pos" else {"words": score_words(gold, found).total}
    )


def _use_known_tags(sentences: list[Document], found: list[Document], labels: list[str]) -> None:
    """Of the model's tags for a part of speech, a word gets the one nearest to its own features.

    Where those leave a choice, the model's own stands.
    """
    choices: dict[str, list[str]] = defaultdict(list)
    for pos, _, features in (label.partition(" ") for label in labels):
        choices[pos].append(features)
    tags = [token.pos for each in sentences for token in each.tokens]
    if len(new := [tag for tag in tags if tag not in choices]) > _MOST_NEW_SHARE * len(tags):
        raise RulenerError(
            f"The corpus has other parts of speech than the pack, such as `{new[0]}`, where the "
            f"pack has {', '.join(list(choices)[:12])}. Rename them, or give --from-scratch."
        )
    for sentence, analysed in zip(sentences, found, strict=True):
        guesses = {token.start: _features(token.features) for token in analysed.tokens}
        for token in sentence.tokens:
            own, guess = _features(token.features), guesses.get(token.start, set())
            # A corpus that has features at all would have named one that holds.
            wanted = own or guess
            token.features = max(
                choices.get(token.pos, [""]),
                key=lambda x: (
                    len(_features(x) & wanted),
                    -len(_features(x) - wanted),
                    len(_features(x) & guess),
                ),
            )


def _features(written: str) -> set[str]:
    return set(filter(None, written.split("|")))
