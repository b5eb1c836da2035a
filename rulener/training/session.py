"""What every kind of training shares: the target pack, templates, progress, and saving."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from rulener.errors import RulenerError
from rulener.files import PathLike, replace_together
from rulener.files.array_file import ArrayFile
from rulener.pack import Pack, init_pack
from rulener.tagger.templates import MOST_TEMPLATES, WORD_COLUMNS, Template

# Whether to draw a bar, or a function to call with the steps done and their total.
Progress = bool | Callable[[int, int], object]


class Target:
    """The pack that is being trained: `output` if that is a pack already, else a new one."""

    def __init__(self, pack: PathLike, output: PathLike) -> None:
        self.folder, self.base = Path(output), pack
        self.pack = Pack(pack)
        if self.folder.is_file():
            raise RulenerError("this is a file. Name a folder for the trained pack.", output)
        if (self.folder / "pack.yaml").is_file():
            base, self.pack = self.pack, Pack(self.folder)
            if all(layer.folder != base.folder for layer in self.pack.layers):
                raise RulenerError(
                    f"this pack does not extend `{base.name}`. Choose another output folder.",
                    self.folder,
                )

    def save(self, **models: ArrayFile) -> Path:
        """The pack changes whole or not at all, and only when training is over."""
        with replace_together(self.folder / "models") as staging:
            for task, file in models.items():
                file.save(staging / f"{task}.npz")
        if not (self.folder / "pack.yaml").is_file():
            init_pack(self.folder, self.base)
        return self.folder


def parse_templates(
    texts: list[str], columns: Collection[str], places: Sequence[str], pack: Pack
) -> list[Template]:
    known = [*WORD_COLUMNS, "style", *columns]
    if len(texts) > MOST_TEMPLATES:
        raise RulenerError(
            f"over the limit of {MOST_TEMPLATES} features.", pack.folder / "pack.yaml"
        )
    try:
        return [Template.parse(text, known, places) for text in dict.fromkeys(texts)]
    except RulenerError as error:
        raise RulenerError(error.message, pack.folder / "pack.yaml") from None


@contextmanager
def progress_bar(name: str, total: int, shown: Progress) -> Iterator[Callable[..., object]]:
    """Gives a function to call with the number of steps just done."""
    done = 0

    def report(steps: int = 1) -> None:
        nonlocal done
        done += steps
        assert callable(shown)
        shown(done, total)

    with tqdm(
        desc=name, total=total, unit_scale=True, disable=None if shown is True else True
    ) as bar:
        yield report if callable(shown) else bar.update
