"""A pack's trained models, each loaded on first use with the vocabulary that it learned from."""

from pathlib import Path

from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.labels import Labels
from rulener.lexicon.scanner import Scanner
from rulener.pack import Pack
from rulener.tagger.model import ChainModel
from rulener.tagger.tagger import Viewpoint
from rulener.text.vocabulary import Vocabulary


class ModelStore:
    def __init__(self, pack: Pack, scanner: Scanner, labels: Labels) -> None:
        self._pack, self._scanner, self._labels = pack, scanner, labels

    def path(self, task: str) -> Path | None:
        return self._pack.find(f"models/{task}.npz")

    def labels(self, task: str) -> list[str]:
        """What a model knows, from its header alone."""
        if not (path := self.path(task)):
            return []
        try:
            return ArrayFile.load(path, header_only=True).header["tagger"]["labels"]
        except (KeyError, TypeError):
            raise _wrong_file(task, path) from None

    def load(self, task: str) -> tuple[ArrayFile, ChainModel, Viewpoint]:
        if not (path := self.path(task)):
            raise RulenerError(
                f"the pack `{self._pack.name}` has no `{task}` model. "
                f"Train one with `rulener train {task}`."
            )
        file = ArrayFile.load(path)
        try:
            model = ChainModel(file.part("tagger"))
            fingerprint, channels = model.header["vocabulary"], model.header["channels"]
        except (KeyError, IndexError, TypeError, ValueError):
            raise _wrong_file(task, path) from None
        vocabulary = self._scanner.vocabulary
        if vocabulary.fingerprint != fingerprint:
            vocabulary = Vocabulary.load(self._pack.vocabulary_for(path))
        if vocabulary.fingerprint != fingerprint:
            raise RulenerError(
                f"the model was trained with another vocabulary. Run `rulener train {task}` again.",
                path,
            )
        return file, model, Viewpoint(self._scanner, self._labels, vocabulary, channels)


def _wrong_file(task: str, path: Path) -> RulenerError:
    return RulenerError(f"this is not a model for `{task}`. Train it again.", path)
