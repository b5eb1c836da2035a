"""Print the accuracy tables that the docs show."""

import argparse
import pkgutil
from importlib import import_module
from pathlib import Path


def main() -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name for module in modules if not module.name.startswith("_")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}")
    if not arguments.corpora.is_dir():
        parser.error(f"{arguments.corpora} is no folder; name the corpora with --corpora")
    for name in arguments.names or known:
        module = import_module(f"benchmarks.accuracy.{name}")
        if hasattr(module, "tables"):
            print(f"## {name}\n\n{module.tables(arguments.corpora)}\n", flush=True)
        elif arguments.names:
            parser.error(f"{name} has no tables of its own; see {module.__file__}")


if __name__ == "__main__":
    main()
