"""Validates a pack's grammars and lexicons, and runs the rules' examples."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rulener.authoring.examples import run_examples
from rulener.authoring.findings import ERROR, NOTE, WARNING, Finding, Report
from rulener.authoring.lexicon_checks import LexiconChecker
from rulener.authoring.rule_checks import RuleChecker, check_words
from rulener.authoring.run import place, short_path
from rulener.authoring.usage import measure_rules
from rulener.document import Document
from rulener.engine import Engine, load
from rulener.errors import RulenerError
from rulener.files import PathLike, suffix
from rulener.files.corrections import CORRECTIONS, Correction, contradictions
from rulener.pack import Pack, PackFile


def check(
    pack: PathLike,
    files: Iterable[PathLike] = (),
    corpus: Iterable[Document] | None = None,
    encoding: str | None = None,
) -> Report:
    """Check `files`, or else the pack's own. A file that does not load is an error finding."""
    try:
        given = [PackFile.given(file) for file in files]
        lexicons, grammars = _new_files(Pack(pack), given)
        engine = load(pack, lexicons, grammars, encoding=encoding)
    except RulenerError as error:
        return Report([finding_of(error)])
    return check_engine(engine, [file.path for file in given], corpus)


def check_engine(
    engine: Engine, paths: Iterable[Path] = (), corpus: Iterable[Document] | None = None
) -> Report:
    """The same for a loaded engine. A user's pack is not blamed for the files that it inherits."""
    chosen, inherits = {path.resolve() for path in paths}, not engine.pack.layers[-1].built_in

    def wanted(file: PackFile) -> bool:
        return file.path.resolve() in chosen if chosen else not (inherits and file.built_in)

    stages, report = engine.stages, Report()
    running = {rule.name for rule in stages.program.rules}
    rules = [rule for rule in stages.compiler.rules.values() if wanted(rule.file)]
    report.rules = len(rules)
    for rule in rules:
        if rule.name not in running and rule.name not in engine.pack.settings.disable:
            message = f"`{rule.name}` does not run: it needs a model that the pack lacks."
            report.findings.append(Finding.at(NOTE, message, rule.path, rule.line))
    rules = [rule for rule in rules if rule.name in running]
    report.findings += RuleChecker(engine)(rules)
    for file, grammar in stages.compiler.grammars:
        if wanted(file):
            report.findings += check_words(engine, grammar)
    try:
        run_examples(engine, rules, report)
        if corpus is not None:
            measure_rules(engine, rules, corpus, report)
    except RulenerError as error:
        report.findings.append(finding_of(error))
    checker = LexiconChecker(engine)
    report.findings += checker([each for each in stages.scanner.lexicons if wanted(each.file)])
    report.findings += _contradictions(engine, chosen)
    report.entries = checker.entries
    report.findings.sort(key=lambda finding: (finding.path or "", finding.line or 0))
    return report


def _contradictions(engine: Engine, chosen: set[Path]) -> Iterator[Finding]:
    sources = [each for each in engine.stages.sources.all if each.correction and each.path]
    paths = {id(each.correction): each.path for each in sources}
    rows = [each.correction for each in sources if each.correction]
    for earlier, later in contradictions(rows, engine.fold) if rows else ():
        path, other = paths[id(later)], paths[id(earlier)]
        if path and other and (not chosen or path.resolve() in chosen):
            message = (
                f"{_meaning(later)} here, and {_meaning(earlier)} at "
                f"{place(short_path(other), earlier.line)}. This later row wins. Remove one, or "
                "give both more words `before` or `after`."
            )
            yield Finding.at(WARNING, message, path, later.line)


def _meaning(row: Correction) -> str:
    return f"`{row.name}` is {row.label or 'no name'}{f' with the id {row.id}' * bool(row.id)}"


def finding_of(error: RulenerError) -> Finding:
    if error.path is None:
        return Finding(ERROR, error.message)
    return Finding.at(ERROR, error.message, Path(error.path), error.line)


def _new_files(pack: Pack, given: list[PackFile]) -> tuple[list[str], list[Path]]:
    """The lexicons and grammars among `given` that the pack does not load by itself."""
    own = {file.path.resolve() for file in (*pack.lexicons(), *pack.grammars())}
    own |= {
        path.resolve()
        for path in (*pack.word_lists(), *pack.find_all("pack.yaml"), *pack.find_all(CORRECTIONS))
    }
    new = [file for file in given if file.path.resolve() not in own]
    grammars = [file.path for file in new if suffix(file.path) in (".yaml", ".yml")]
    lexicons = [file for file in new if file.path not in grammars]
    return [f"{f.label}={f.path}" if f.label else str(f.path) for f in lexicons], grammars
