"""A pack's trained models, each with the vocabulary that it learned from."""

from pathlib import Path

from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile
from rulener.files.cache import load_model
from rulener.lexicon.scanner import Scanner
from rulener.pack import Pack
from rulener.pack.labels import Labels
from rulener.tagger.model import ChainModel, FeatureSpace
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
        with ArrayFile.checked(path):
            header = ArrayFile.load(path, header_only=True).header
            return list(map(str.__str__, header["tagger"]["labels"]))

    def open(self, task: str) -> tuple[Path, ArrayFile, Vocabulary]:
        if not (path := self.path(task)):
            raise RulenerError(
                f"the pack `{self._pack.name}` has no `{task}` model. "
                f"Train one with `rulener train {task}`."
            )
        file, vocabulary = load_model(path), self._scanner.vocabulary
        with file.checked(path):
            fingerprint = file.header["tagger"]["vocabulary"]
        if vocabulary.fingerprint != fingerprint:
            vocabulary = Vocabulary.load(self._pack.vocabulary_for(path, fingerprint))
        if vocabulary.fingerprint != fingerprint:
            raise RulenerError(
                f"the model was trained with another vocabulary. Run `rulener train {task}` again.",
                path,
            )
        return path, file, vocabulary

    def load(self, task: str) -> tuple[ChainModel, FeatureSpace]:
        path, file, vocabulary = self.open(task)
        with file.checked(path):
            model = ChainModel(file.part("tagger"), finds_spans=task != "pos")
            return model, model.space(self._scanner, self._labels, vocabulary)
