"""A pack: its settings merged over those that it extends, and where its files are."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import regex

from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import WORKBOOKS, PathLike, atomic_write, finish_replacing, read_lines, suffix
from rulener.files.folders import PACKAGE
from rulener.files.yaml_file import Place, YamlFile, load_yaml
from rulener.pack.settings import FORMAT, PackSettings

_BUILT_IN = PACKAGE / "packs"
# A wheel holds grammars and lexicons inside the package; a checkout, beside it.
_DATA = PACKAGE if (PACKAGE / "grammars").is_dir() else PACKAGE.parent
_GRAMMAR_SUFFIXES = (".yaml", ".yml")
_LEXICON_SUFFIXES = (".tsv", ".csv", ".txt", ".dict", *WORKBOOKS)


@dataclass(frozen=True)
class Layer:
    """One folder of a pack's chain."""

    folder: Path
    file: YamlFile[PackSettings]

    @property
    def built_in(self) -> bool:
        return self.folder.parent == _BUILT_IN

    def subfolder(self, kind: str) -> Path:
        return _DATA / kind / self.folder.name if self.built_in else self.folder / kind

    def files(self, kind: str, suffixes: tuple[str, ...]) -> list[Path]:
        return [
            path
            for path in sorted(self.subfolder(kind).rglob("*"))
            # Editors and spreadsheets keep lock files beside the ones that they have open.
            if suffix(path) in suffixes and path.is_file() and path.name[0] not in ".~"
        ]


@dataclass(frozen=True)
class PackFile:
    """A grammar or a lexicon. `depth` is 0 for a file given to `load`, 1 for the pack's own."""

    path: Path
    built_in: bool = False
    depth: int = 0
    label: str | None = None

    @classmethod
    def given(cls, given: PathLike) -> "PackFile":
        """A path, or "LABEL=path"."""
        label, equals, path = str(given).partition("=")
        if equals and label and not Path(given).exists() and Path(label).name == label:
            return cls(Path(path).expanduser(), label=label)
        return cls(Path(given))

    @property
    def name(self) -> str:
        return self.path.name.removesuffix(".gz").removesuffix(".xz").rsplit(".", 1)[0]


class Pack:
    """`layers` runs from the pack that extends nothing to this one."""

    def __init__(self, name: PathLike) -> None:
        self.layers = _chain(name)
        self.folder = self.layers[-1].folder
        self.name = self.folder.name
        merged: dict[str, Any] = {}
        for layer in self.layers:
            merged = _merge(merged, layer.file.raw)
        self.settings = msgspec.convert(merged, PackSettings, strict=False)
        self.settings.disable = [name for layer in self.layers for name in layer.file.data.disable]
        listed: dict[str, str] = {}
        for name in self.settings.fold.variant_files:
            listed.update(_read_variants(self.require(name)))
        self.settings.fold.variants = listed | self.settings.fold.variants

    def find_all(self, name: str) -> list[Path]:
        """That file of each layer that has it, inherited ones first."""
        return [path for layer in self.layers if (path := layer.folder / name).is_file()]

    def find(self, name: str) -> Path | None:
        return next(reversed(self.find_all(name)), None)

    def require(self, name: str) -> Path:
        """A file that the settings name, in a layer's folder or among its lexicons."""
        for layer in reversed(self.layers):
            for folder in (layer.folder, layer.subfolder("lexicons")):
                if (folder / name).is_file():
                    return folder / name
        raise RulenerError(f"the pack has no file `{name}`.", self.folder / "pack.yaml")

    def vocabulary_for(self, model: Path, fingerprint: str) -> Path | None:
        """The vocabulary that a model was trained with: its own layer's, or an inherited one.

        Users' models rest on the built-in vocabularies, so each released one is kept.
        """
        if str(fingerprint).isalnum() and (
            kept := self.find(f"models/vocabulary-{fingerprint}.npz")
        ):
            return kept
        found = None
        for layer in self.layers:
            if (path := layer.folder / "models" / "vocabulary.npz").is_file():
                found = path
            if layer.folder == model.parent.parent:
                break
        return found

    def grammars(self) -> list[PackFile]:
        return [
            PackFile(path, layer.built_in, depth)
            for depth, layer in self._by_depth()
            for path in layer.files("grammars", _GRAMMAR_SUFFIXES)
        ]

    def word_lists(self) -> list[Path]:
        return [self.require(name) for name in self.settings.words.files]

    def lexicons(self) -> list[PackFile]:
        """Every lexicon of every layer, also those that are disabled."""
        word_lists = self.word_lists()
        files = []
        for depth, layer in self._by_depth():
            paths = [
                path
                for path in layer.files("lexicons", _LEXICON_SUFFIXES)
                if path not in word_lists and not path.name.endswith(".rejected.tsv")
            ]
            labels = {}
            for name, label in layer.file.data.lexicons.items():
                named = [p for p in paths if name in (p.stem, p.name) or p == layer.folder / name]
                if not named and (layer.folder / name).is_file():
                    paths += (named := [layer.folder / name])
                if not named:
                    advice = suggestion(name, (path.stem for path in paths))
                    raise layer.file.error(("lexicons", name), f"no lexicon `{name}`. {advice}")
                labels.update(dict.fromkeys(named, label))
            files += [PackFile(path, layer.built_in, depth, labels.get(path)) for path in paths]
        return files

    def check_disabled(self, known: set[str]) -> None:
        for layer in self.layers:
            for index, name in enumerate(layer.file.data.disable):
                if name not in known:
                    raise layer.file.error(
                        ("disable", index),
                        f"no rule or lexicon is called `{name}`. {suggestion(name, known)}",
                    )

    def _by_depth(self) -> Iterator[tuple[int, Layer]]:
        return zip(range(len(self.layers), 0, -1), self.layers, strict=True)


def built_in_packs() -> list[str]:
    names = (path.parent.name for path in _BUILT_IN.glob("*/pack.yaml"))
    return sorted(name for name in names if not name.endswith("-common"))


def init_pack(folder: PathLike, base: PathLike = "blank") -> Path:
    """Start a user's pack that extends `base`, a built-in name or another pack's folder."""
    folder, parent = Path(folder), Pack(base).layers[-1]
    if (folder / "pack.yaml").exists():
        raise RulenerError("there is a pack here already. Choose another folder.", folder)
    extends = parent.folder.name if parent.built_in else str(parent.folder)
    starter = PACKAGE / "starter"
    for source in sorted(path for path in starter.rglob("*") if path.is_file()):
        if not (target := folder / source.relative_to(starter)).exists():
            with atomic_write(target) as file:
                file.write(source.read_bytes().replace(b"BASE", msgspec.json.encode(extends)))
    return folder


def _chain(name: PathLike) -> list[Layer]:
    layers = [_layer(_locate(name, Path()))]
    if Path(name).resolve() != layers[0].folder and Path(name, "pack.yaml").is_file():
        notice = f"`{name}` is the built-in pack. For your folder of that name, write ./{name}"
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    while parent := layers[0].file.data.extends:
        child = layers[0]
        try:
            folder = _locate(parent, child.folder)
        except RulenerError as error:
            raise child.file.error(("extends",), error.message) from None
        if any(layer.folder == folder for layer in layers):
            raise child.file.error(("extends",), f"`{parent}` leads back to this pack.")
        layers.insert(0, _layer(folder))
    if layers[0].folder != _BUILT_IN / "blank":
        layers.insert(0, _layer(_BUILT_IN / "blank"))
    return layers


def _locate(name: PathLike, start: Path) -> Path:
    if isinstance(name, str) and name.lower() in (path.name for path in _BUILT_IN.iterdir()):
        return _BUILT_IN / name.lower()
    folder = (start / name).resolve()
    if folder.name == "pack.yaml":
        folder = folder.parent
    if (folder / "pack.yaml").is_file():
        return folder
    if folder.is_dir():
        raise RulenerError(f"`{name}` has no pack.yaml. Start one with `rulener init`.")
    advice = suggestion(str(name), built_in_packs())
    raise RulenerError(f"`{name}` is neither a built-in pack nor a pack's folder. {advice}")


def _layer(folder: Path) -> Layer:
    file = load_yaml(folder / "pack.yaml", PackSettings, newest_format=FORMAT)
    finish_replacing(folder / "models")
    fold = file.data.fold
    patterns: list[tuple[Place, str]] = [
        (("fold", "marks"), fold.marks),
        (("tokens", "characters"), file.data.tokens.characters),
        *((("fold", "ignore", i), pattern) for i, pattern in enumerate(fold.ignore)),
        *((("fold", "breaks", i), pattern) for i, pattern in enumerate(fold.breaks)),
        *((("inflections", i, "of"), each.of) for i, each in enumerate(file.data.inflections)),
        *((("chunks", label), pattern) for label, pattern in file.data.chunks.items()),
    ]
    for place, pattern in patterns:
        try:
            regex.compile(pattern)
        except regex.error as error:
            raise file.error(place, f"`{pattern}` is not a regular expression: {error}.") from None
    return Layer(folder, file)


def _merge(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Mappings are merged key by key; a list or a plain value replaces the inherited one."""
    merged = dict(inherited)
    for key, value in own.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merge(merged[key], value) if both else value
    return merged


def _read_variants(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path), 1):
        letters = "".join(line.split())
        if len(letters) == 2:
            yield letters[0], letters[1]
        elif letters:
            raise RulenerError("write one letter, a tab, and the letter it folds to.", path, number)
