"""The `rulener` command. Each subcommand is a thin function over the library."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

import click

from rulener.cli.messages import show_error, show_warning
from rulener.cli.parameters import command
from rulener.errors import RulenerError, RulenerWarning
from rulener.files.memory import collect_rarely

# Command: "module:function" under rulener.cli. Only the module of the command in use is imported.
COMMANDS = {
    "match": "match:match",
    "index": "index:index",
    "network": "network:network",
    "check": "check:check",
    "explain": "explain:explain",
    "analyze": "analyze:analyze",
    "suggest": "suggest:suggest",
    "review": "review:review",
    "correct": "review:correct",
    "unknown": "lexicon:unknown",
    "lexicon update": "lexicon:update",
    "lexicon import": "lexicon:import_",
    "lexicon search": "lexicon:search",
    "init": "init:init",
    "serve": "serve:serve",
    "train entities": "train:entities",
    "train undo": "train:undo",
    "eval entities": "entities:eval_entities",
    "segment": "words:segment",
    "train segment": "train:segment",
    "train pos": "train:pos",
    "eval segment": "words:eval_segment",
    "eval pos": "words:eval_pos",
    "coref": "coref:coref",
    "train coref": "coref:train_coref",
    "eval coref": "coref:eval_coref",
    "eval agreement": "coref:eval_agreement",
}
GROUPS = {
    "train": "Train a model into a pack of your own.",
    "eval": "Score a pack, or a file of results, against a gold corpus.",
    "lexicon": "Update, import and search lexicons.",
}
_CLOSED_PIPE = 141  # What a shell reports for other tools: 128 + SIGPIPE.


def main() -> None:
    """The installed command."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # A console's code page may lack Arabic and Chinese.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Only training multiplies matrices, and threads are slow to start.
    if sys.argv[1:2] != ["train"]:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving by an exception lets an unfinished output file remove itself.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # The workbench drops an engine at each edit, and part of that waits for the collector.
    if sys.argv[1:2] != ["serve"]:
        collect_rarely()
    status = run(sys.argv[1:])
    gc.freeze()  # The collector need not walk every object at exit.
    try:
        sys.stdout.flush()
    except OSError as error:
        status = status or _report_os_error(error)
        # Python flushes once more at exit, and would print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status."""
    with warnings.catch_warnings():
        warnings.simplefilter("default", RulenerWarning)
        warnings.showwarning = show_warning
        try:
            app = build_app(arguments)
            with app.make_context("rulener", list(arguments)) as context:
                app.invoke(context)
            return 0
        except click.ClickException as error:
            error.show()
            return error.exit_code
        except click.exceptions.Exit as stop:
            return stop.exit_code
        except SystemExit as stop:
            return int(stop.code or 0)
        except KeyboardInterrupt:
            return 130
        except RulenerError as error:
            show_error(error)
        except MemoryError:
            show_error("Out of memory. Try --lines, fewer --jobs or a smaller input.")
        except OSError as error:
            return _report_os_error(error)
    return 1


def build_app(arguments: Sequence[str] = ()) -> click.Group:
    """The application with the command that `arguments` name, or with all of them."""
    app = click.Group(
        help="Find names, dates and amounts in Arabic, Chinese and Persian text.",
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    click.version_option(package_name="rulener", message="rulener %(version)s")(app)
    named = [name for name in COMMANDS if name.split() == list(arguments[: len(name.split())])]
    groups = {"": app}
    for name in named or COMMANDS:
        group, _, last = name.rpartition(" ")
        if group not in groups:
            groups[group] = click.Group(group, help=GROUPS[group])
            app.add_command(groups[group])
        module, function = COMMANDS[name].split(":")
        imported = import_module(f"{__name__}.{module}")
        groups[group].add_command(command(getattr(imported, function)), last)
    return app


def _report_os_error(error: OSError) -> int:
    if isinstance(error, BrokenPipeError):
        return _CLOSED_PIPE
    show_error(f"{error.filename or 'Cannot write the output'}: {error.strerror or error}.")
    return 1
