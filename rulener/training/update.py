"""A newly trained model: how it compares with the pack's, putting it in, and taking it back."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Self

from rulener.errors import RulenerError
from rulener.evaluation.entities import Counts
from rulener.files import PathLike, replace_together
from rulener.files.array_file import ArrayFile
from rulener.files.output import refuse_package
from rulener.formats.terminal import format_table
from rulener.pack import Pack, init_pack
from rulener.training.session import Target

CHECK_SET = "check.txt"
PREVIOUS = "previous.zip"

_MODEL_NAME = re.compile(r"[a-z]+\.npz")


@dataclass
class Comparison:
    """A row has a label, its count in the gold, and a score before and after. The total is last."""

    title: str
    rows: list[tuple[str, int, float, float]]

    @classmethod
    def of(cls, title: str, before: Mapping[str, Counts], after: Mapping[str, Counts]) -> Self:
        """F1, from the counts of each label."""
        names = sorted({*before, *after})
        pairs = [(name, before.get(name, Counts()), after.get(name, Counts())) for name in names]
        totals = (
            Counts(*map(sum, zip(*map(astuple, x.values()), strict=True))) for x in (before, after)
        )
        pairs.append(("all", *totals))  # type: ignore[arg-type]
        return cls(
            title, [(name, new.gold, 100 * old.f1, 100 * new.f1) for name, old, new in pairs]
        )

    @property
    def change(self) -> float:
        return self.rows[-1][3] - self.rows[-1][2]


@dataclass
class Update:
    """Of the `comparisons`, `held_out` is the one that decides whether the model is `worse`.

    `curve` has the held-out counts for values of `min_score`.
    """

    target: Target
    models: dict[str, ArrayFile]
    summary: str
    comparisons: list[Comparison] = field(default_factory=list)
    held_out: Comparison | None = None
    curve: dict[float, Counts] = field(default_factory=dict)

    @property
    def worse(self) -> bool:
        return self.held_out is not None and self.held_out.change < 0

    def report(self) -> str:
        parts = [f"{self.summary}\n"]
        for comparison in self.comparisons:
            rows = [[*row, f"{row[3] - row[2]:+7.2f}"] for row in comparison.rows]
            table = format_table([["", "count", "before", "after", " change"], *rows])
            parts.append(f"{comparison.title}:\n{table}")
        return "\n".join(parts)

    def install(self, force: bool = False) -> Path:
        """The pack changes whole or not at all, and keeps what was replaced for `undo`."""
        if self.worse and not force:
            assert self.held_out
            *_, before, after = self.held_out.rows[-1]
            raise RulenerError(
                f"The new model is worse on your held-out text, {after:.2f} against {before:.2f}, "
                "so nothing was changed. Check the labels or add more, or give --force."
            )
        folder = self.target.folder
        with replace_together(folder / "models") as staging:
            for task, file in self.models.items():
                file.save(staging / f"{task}.npz")
            # The built-in models have their history in version control.
            if not (
                self.target.pack.layers[-1].built_in and self.target.pack.folder == folder.resolve()
            ):
                _keep(folder / "models", [f"{task}.npz" for task in self.models], staging)
        if not (folder / "pack.yaml").is_file():
            init_pack(folder, self.target.base)
        return folder


def undo(pack: PathLike) -> list[str]:
    """Bring back the models that the last training replaced, and name their tasks.

    The two change places, so that undoing again loses nothing either.
    """
    refuse_package(folder := Pack(pack).folder / "models")
    if not (path := folder / PREVIOUS).is_file():
        raise RulenerError("This pack has no training to undo.", pack)
    with replace_together(folder) as staging:
        try:
            with zipfile.ZipFile(path) as archive:
                names = list(filter(_MODEL_NAME.fullmatch, archive.namelist()))
                # What was stored is never larger than the archive.
                if any(each.compress_type != zipfile.ZIP_STORED for each in archive.infolist()):
                    raise zipfile.BadZipFile("it was packed again")
                earlier = {name: archive.read(name) for name in names}
        except (zipfile.BadZipFile, EOFError, RuntimeError, ValueError) as error:
            raise RulenerError(f"It is damaged ({error}), so nothing was changed.", path) from None
        _keep(folder, names, staging)
        for name in filter(earlier.get, names):
            (staging / name).write_bytes(earlier[name])
    for name in names:
        if not earlier[name]:
            (folder / name).unlink(missing_ok=True)
    return [name.removesuffix(".npz") for name in names]


def _keep(folder: Path, names: list[str], staging: Path) -> None:
    """An empty member says that the pack had no such model of its own."""
    with zipfile.ZipFile(staging / PREVIOUS, "w") as archive:
        for name in names:
            content = (folder / name).read_bytes() if (folder / name).is_file() else b""
            archive.writestr(zipfile.ZipInfo(name), content)
