"""`rulener train` for entities, words and parts of speech, and taking a training back."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from rulener.cli import options
from rulener.cli.entities import Rename, read_labelled, renaming
from rulener.cli.messages import show
from rulener.cli.parameters import Argument, Option
from rulener.cli.words import read_worded
from rulener.errors import RulenerError
from rulener.formats import read_documents

if TYPE_CHECKING:
    from rulener.training import Update


def entities(
    pack: options.Pack,
    output: options.OutputPack,
    corpora: Annotated[
        list[str] | None,
        Argument(metavar="CORPUS", help="Labelled files or folders. None: only the corrections."),
    ] = None,
    rename: Rename = None,
    partial: Annotated[
        bool, Option("--partial", help="What has no label was not looked at. [default: detected]")
    ] = False,
    complete: Annotated[bool, Option("--complete", help="What has no label is no name.")] = False,
    force: options.Force = False,
    from_scratch: options.FromScratch = False,
    raw: Annotated[
        list[str] | None,
        Option("--raw", metavar="PATH", help="Unlabelled text to learn word classes from."),
    ] = None,
    names: Annotated[
        list[str] | None,
        Option("--names", metavar="[LABEL=]FILE", help="A name list to learn spellings from."),
    ] = None,
    scorer: Annotated[
        str | None,
        Option("--scorer", metavar="KIND", help="maxent or adaboost. [default: the pack's]"),
    ] = None,
    seed: options.Seed = 0,
    encoding: options.Encoding = None,
) -> None:
    """Teach the entity model labelled text, and the pack's corrections."""
    from rulener import training

    if partial and complete:
        raise RulenerError("Give either --partial or --complete, not both.")
    documents = []
    for path in corpora or ():
        corpus = read_labelled([path], rename, encoding)
        if not any(each.entities or each.fields.get("checked") or complete for each in corpus):
            raise RulenerError("The corpus has no labelled entities to learn from.", path)
        for document in corpus:
            document.fields["corpus"] = path
        documents += corpus
    texts = (document.text for document in read_documents(raw or (), encoding=encoding))
    update = training.prepare_entities(
        pack,
        documents,
        output,
        raw=texts if raw else (),
        name_lists=names or (),
        scorer=scorer,
        seed=seed,
        progress=sys.stderr.isatty(),
        from_scratch=from_scratch,
        partial=partial if partial or complete else None,
        new_labels=renaming(rename).values(),
    )
    install(update, force)


def _of_words(task: str, summary: str) -> Callable[..., None]:
    def train(
        corpora: options.Corpora,
        pack: options.Pack,
        output: options.OutputPack,
        force: options.Force = False,
        from_scratch: options.FromScratch = False,
        seed: options.Seed = 0,
        encoding: options.Encoding = None,
    ) -> None:
        from rulener.training import prepare_words

        given = pack, read_worded(corpora, encoding), output
        install(prepare_words(task, *given, seed, sys.stderr.isatty(), from_scratch), force)

    train.__doc__ = summary
    return train


segment = _of_words("segment", "Teach the segmenter spaced words, PKU word/POS or CoNLL-U.")
pos = _of_words("pos", "Teach the part-of-speech tagger PKU word/POS or CoNLL-U.")


def undo(pack: options.Pack) -> None:
    """Bring back the models that the last training replaced."""
    from rulener import training

    tasks = ", ".join(training.undo(pack))
    show(f"The earlier model is back: {tasks}. The same command brings back the newer one.")


def install(update: "Update", force: bool) -> None:
    show(update.report())
    folder = update.install(force)
    show(f"Use the model with --pack {folder}. To take it back: rulener train undo --pack {folder}")
