"""The arguments and options that several commands share."""

from typing import Annotated

from rulener.cli.parameters import Argument, Option
from rulener.errors import RulenerError
from rulener.files.output import refuse_package

_PACK_HELP = "arabic-classical, arabic, chinese, persian, blank, or the folder of your own pack."


def typed_text(text: str | None) -> str | None:
    """Under an ASCII locale, a UTF-8 argument arrives with its bytes escaped."""
    try:
        return text and text.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise RulenerError("--text is not valid UTF-8. Put the text in a file instead.") from None


def _own_folder(folder: str) -> str:
    refuse_package(folder)
    return folder


Paths = Annotated[
    list[str] | None,
    Argument(metavar="PATH", help="Files or folders. None, or -, reads standard input."),
]
Pack = Annotated[str, Option("--pack", "-p", metavar="PACK", help=_PACK_HELP)]
OptionalPack = Annotated[str | None, Option("--pack", "-p", metavar="PACK", help=_PACK_HELP)]
Text = Annotated[
    str | None,
    Option(
        "--text", "-t", metavar="TEXT", callback=typed_text, help="Read this text instead of files."
    ),
]
Lexicons = Annotated[
    list[str] | None,
    Option("--lexicon", "-l", metavar="[LABEL=]FILE", help="Add a name list. May be repeated."),
]
Grammars = Annotated[
    list[str] | None,
    Option("--grammar", "-g", metavar="FILE", help="Add a file of rules. May be repeated."),
]
RulesOnly = Annotated[bool, Option("--rules-only", help="Use only lexicons and rules, no model.")]
MinScore = Annotated[
    float | None,
    Option("--min-score", min=0, max=1, metavar="S", help="Keep entities that score at least S."),
]
ReferenceDate = Annotated[
    str | None,
    Option(
        "--reference-date",
        metavar="YYYY-MM-DD",
        help="The Gregorian day that relative dates count from.",
    ),
]
DateField = Annotated[
    str | None,
    Option("--date-field", metavar="NAME", help="The field with each record's reference date."),
]
Lines = Annotated[bool, Option("--lines", help="Take each line of a text file as a document.")]
Field = Annotated[
    str | None,
    Option("--field", metavar="NAME", help="The field or column with the text. [default: text]"),
]
InputFormat = Annotated[
    str | None,
    Option(
        "--input-format",
        metavar="F",
        help="text, jsonl, json, table, parquet, tei, markdown, html or docx. "
        "[default: by the suffix]",
    ),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="The files' encoding. [default: detected]"),
]
Output = Annotated[
    str | None,
    Option("--output", "-o", metavar="PATH", help="Write here instead of standard output."),
]
Transliterate = Annotated[
    str | None,
    Option("--transliterate", metavar="SCHEME", help="Write Arabic letters in ASCII: buckwalter."),
]
Jobs = Annotated[int, Option("--jobs", "-j", min=1, metavar="N", help="Threads to use.")]

Corpora = Annotated[
    list[str], Argument(metavar="CORPUS", help="Labelled files, or folders of them.")
]
Gold = Annotated[str, Argument(metavar="GOLD", help="The labelled file or folder to score on.")]
Predicted = Annotated[
    str | None,
    Option("--predicted", metavar="FILE", help="Score these results instead of running a pack."),
]
OutputPack = Annotated[
    str,
    Option(
        "--output",
        "-o",
        metavar="DIR",
        callback=_own_folder,
        help="The pack folder that gets the model.",
    ),
]
Seed = Annotated[int, Option("--seed", min=0, metavar="N", help="The same seed, the same model.")]
FromScratch = Annotated[
    bool, Option("--from-scratch", help="Make a new model, which knows only this corpus.")
]
Force = Annotated[
    bool, Option("--force", help="Install the model even if it is worse on held-out text.")
]


def require_one_system(pack: str | None, predicted: str | None) -> None:
    if (pack is None) == (predicted is None):
        raise RulenerError("Give either --pack, to run a pack, or --predicted, to score a file.")
