"""The other tasks and the output formats, each beside plain matching."""

import os
import time
import warnings
from collections.abc import Iterator
from itertools import pairwise
from tempfile import mkdtemp

import rulener
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.tables import Row, millions, times
from benchmarks.speed.timing import Tool, rates
from rulener import Document
from rulener.cli.analyze import with_layers
from rulener.formats import OUTPUT_FORMATS, write_documents

_PACKS = ("arabic", "arabic-classical", "chinese", "persian")
_FOR_CHAINS = ("chains", "conll2012")


def tasks(inputs: Inputs) -> Iterator[Row]:
    for pack in _PACKS:
        engine = rulener.load(pack)
        with warnings.catch_warnings(action="ignore", category=rulener.RulenerWarning):
            rules_only = rulener.load(pack, rules_only=True)
        tools: list[Tool] = [engine.pipe, rules_only.pipe]
        tools += [rulener.load(pack).segment, rulener.load(pack).analyze]
        if pack == "persian":
            from rulener.coref import Resolver

            tools.append(Resolver(rulener.load(pack)).pipe)
        measured = [each.warm for each in rates(inputs.lines(pack, 800_000), *tools)]
        coref = [
            f"{millions(r)} ({times(measured[0] / r)} the time of `match`)" for r in measured[4:]
        ]
        yield Row("tasks", (f"`{pack}`", *map(millions, measured[:4]), *(coref or [""])))


def formats(inputs: Inputs) -> Iterator[Row]:
    def writing(format: str) -> Tool:
        engine = rulener.load("arabic")

        def tool(texts: list[str]) -> list[None]:
            documents = (Document(text, id=str(number)) for number, text in enumerate(texts))
            output = mkdtemp(dir=inputs.scratch) if format == "brat" else os.devnull
            found = engine.pipe(documents)
            found = with_layers(engine, found) if format == "conllu" else found
            return [write_documents(found, output, format)]

        return tool

    names = [name for name in OUTPUT_FORMATS if name not in _FOR_CHAINS]
    lines = inputs.lines("arabic", 600_000)
    tools = rulener.load("arabic").pipe, *map(writing, names)
    alone, *measured = (each.warm for each in rates(lines, *tools))
    for name, rate in zip(names, measured, strict=True):
        yield Row("formats", (f"`{name}`", millions(rate), times(alone / rate)))


def training(inputs: Inputs) -> Iterator[Row]:
    """One pass of the tagger over silver text: taking its features, and then the descent."""
    from recipes.silver import silver
    from rulener.pipeline.stages import Options, Stages
    from rulener.training.entities import EntityTraining
    from rulener.training.examples import ExampleStore

    documents, labels = (
        silver(inputs.corpora / "arabic/silver-modern")[:8000],
        ["LOC", "ORG", "PER"],
    )
    with ExampleStore() as store:
        training = EntityTraining(Stages(Options("arabic"), None, labels), labels, store, 0)
        times = [time.process_time()]
        training.read([], documents)
        times.append(time.process_time())
        training._trainer.learn(training._trainer.blank(), [store.blocks], int)
        times.append(time.process_time())
        tokens = sum(block.tokens for block in store.blocks)
    for name, (start, end) in zip(("Features, once", "One pass"), pairwise(times), strict=True):
        yield Row("training", (name, f"{tokens / 1e6:.1f} M", millions(tokens / (end - start))))
