"""From grammar files to rules. Every mistake gets its line, its cause and what to do."""

from collections.abc import Collection
from pathlib import Path

import regex

from rulener.errors import suggestion
from rulener.files.yaml_file import Place, YamlFile, load_yaml
from rulener.grammar import steps
from rulener.grammar.regexes import MAX_PARTS, compile_folded, unrolled_size
from rulener.grammar.rule import Context, Rule
from rulener.grammar.schema import FORMAT, GrammarSpec, RuleSpec, StepSpec, Texts
from rulener.grammar.steps import Capture, Extent, OneOf, Repeat, Series, Step
from rulener.lexicon.entries import MAX_NAME
from rulener.lexicon.scanner import WordSet
from rulener.pack import PackFile
from rulener.pack.labels import Labels
from rulener.text.alphabet import Alphabet

MAX_REPEAT = 50
MAX_RULES = 20_000
# The most tokens or words that one rule may span, nested repeats multiplied out.
MAX_REACH = 1_000
MAX_LEVELS = 150

_CONTEXTS = {
    "preceded_by": (False, True),
    "followed_by": (True, True),
    "not_preceded_by": (False, False),
    "not_followed_by": (True, False),
}


class Compiler:
    """`whole_words` makes `prefix` and `suffix` span a word of the segmenter."""

    def __init__(
        self, alphabet: Alphabet, lexicons: Collection[str], labels: Labels, whole_words: bool
    ) -> None:
        self._alphabet, self._lexicons, self._labels = alphabet, lexicons, labels
        self._whole_words = whole_words
        self.rules: dict[str, Rule] = {}
        self.word_sets: list[WordSet] = []
        self.lists: dict[str, tuple[YamlFile[GrammarSpec], list[str]]] = {}
        self.used_lists: set[str] = set()
        # Checked later: which labels, tags and classes exist is known only with the models.
        self.mentions: list[tuple[str, str, YamlFile[GrammarSpec], Place]] = []
        self._set_numbers: dict[tuple[str | tuple[str, ...], bool], int] = {}
        self._regexes: dict[tuple[str, bool], steps.TokenRegex] = {}
        self._extents: dict[str, Extent] = {}

    def compile(
        self,
        files: list[PackFile],
        encoding: str | None = None,
        drafts: tuple[tuple[Path, str], ...] = (),
    ) -> None:
        """A rule takes the place of an inherited one of its name, and a list extends one."""
        loaded = []
        for file in files:
            own, draft = None if file.built_in else encoding, dict(drafts).get(file.path)
            loaded.append((file, load_yaml(file.path, GrammarSpec, own, FORMAT, draft)))
        self.grammars = loaded
        specs: dict[str, tuple[PackFile, YamlFile[GrammarSpec], int]] = {}
        for file, grammar in loaded:
            for name, words in grammar.data.lists.items():
                self._yaml = grammar
                words = self._words(words, ("lists", name))
                first, earlier = self.lists.get(name, (grammar, []))
                self.lists[name] = (first, earlier + words)
            for number, spec in enumerate(grammar.data.rules):
                if spec.name in specs and specs[spec.name][0].depth == file.depth:
                    other, yaml, at = specs[spec.name]
                    raise grammar.error(
                        ("rules", number),
                        f"the name `{spec.name}` is taken by the rule at "
                        f"{other.path}:{yaml.line(('rules', at))}. Rename one of them.",
                    )
                specs[spec.name] = (file, grammar, number)
                if len(specs) > MAX_RULES:
                    raise grammar.error(
                        ("rules", number), f"over the limit of {MAX_RULES:,} rules."
                    )
        for name, (_, words) in self.lists.items():
            self._word_set(words, False, name)
        self._specs = specs
        for name in specs:
            if name not in self.rules:
                self._add(name)

    def cues(self, names: list[str], pack_folder: Path) -> Step:
        """The step for the lists that `pack.yaml` names as the cues of a window."""
        self._yaml = YamlFile(pack_folder / "pack.yaml", GrammarSpec(), {}, {})
        return self._lists(names, False, ())

    def _add(self, name: str) -> None:
        file, self._yaml, number = self._specs[name]
        self.rules[name] = self._rule(self._yaml.data.rules[number], file, ("rules", number))

    def _rule(self, spec: RuleSpec, file: PackFile, place: Place) -> Rule:
        error, line = self._yaml.error, self._yaml.line
        self._needs: set[str] = set()
        self._built_in = file.built_in
        if bool(spec.pattern) == bool(spec.regex):
            raise error(place, f"the rule `{spec.name}` needs a `pattern` or a `regex`, not both.")
        if spec.action != "accept" and not spec.label:
            raise error(place, f"`action: {spec.action}` needs a `label` (`'*'` blocks them all).")
        if spec.label == "*" and spec.action != "block":
            raise error(
                (*place, "label"), "only a rule with `action: block` may have the label `*`."
            )
        if spec.regex:
            step: Step = steps.TextRegex(self._regex(spec.regex, spec.exact, place), spec.exact)
            step.line = line((*place, "regex"))
            pattern = Series([step])
        else:
            pattern = self._sequence(spec.pattern, spec.exact, (*place, "pattern"))
        contexts = [
            Context(key, self._sequence(specs, spec.exact, (*place, key)), *kind)
            for key, kind in _CONTEXTS.items()
            if (specs := getattr(spec, key))
        ]
        for key, series in [("pattern", pattern), *((each.key, each.steps) for each in contexts)]:
            if series.can_be_empty:
                raise error((*place, key), f"every step of `{key}` is optional. Require one.")
            reach, depth = series.extent(self._extents)
            if depth > MAX_LEVELS:
                raise error(
                    (*place, key),
                    f"with the rules that it names, `{key}` is nested past the limit of "
                    f"{MAX_LEVELS} levels. Shorten the chain of rules.",
                )
            if reach > MAX_REACH:
                raise error(
                    (*place, key),
                    f"`{key}` can span {reach:,} steps, over the limit of {MAX_REACH:,}. "
                    "Lower its repeats.",
                )
        if spec.value and not pattern.has_captures:
            raise error((*place, "value"), "`value` reads captures, and the rule has none.")
        self._extents[spec.name] = pattern.extent(self._extents)
        label = self._labels.number(spec.label) if spec.label else -1
        examples = [line((*place, "examples", number)) for number in range(len(spec.examples))]
        return Rule(spec, file, line(place), label, pattern, contexts, self._needs, examples)

    def _sequence(self, specs: list[StepSpec], exact: bool, place: Place) -> Series:
        return Series([self._step(spec, exact, (*place, n)) for n, spec in enumerate(specs)])

    def _step(self, spec: StepSpec, exact: bool, place: Place) -> Step:
        exact = exact if spec.exact is None else spec.exact
        sources, tests = self._sources(spec, exact, place), self._tests(spec, exact, place)
        if not (sources or tests or spec.any):
            raise self._yaml.error(
                place, "the step tests nothing. Add `word`, `list`, `regex` or `any: true`."
            )
        if len(sources) + len(tests) > 1 and any(source.can_be_empty for source in sources):
            raise self._yaml.error(place, "a `one_of` beside other tests must not be all optional.")
        by_word = self._whole_words and not sources and bool(spec.prefix or spec.suffix)
        if by_word:
            self._needs.add("segment")
        # The built-in regexes ask for no codes, and are spared the search for them.
        codes = bool(spec.regex) and not (by_word or self._built_in)
        unit = steps.Annotated("word", []) if by_word else steps.AnyToken(codes)
        step = sources[0] if sources else unit
        if tests or sources[1:]:
            step = steps.Filtered(step, [*sources[1:], *tests])
        least, most = self._bounds(spec.repeat, (*place, "repeat"))
        if (least, most) != (1, 1):
            step = Repeat(step, least, most)
        if spec.optional and least:
            step = Repeat(step, 0, 1)
        if spec.capture:
            step = Capture(step, spec.capture)
        step.line = self._yaml.line(place)
        return step

    def _sources(self, spec: StepSpec, exact: bool, place: Place) -> list[Step]:
        """The tests that find spans on their own. The first one's captures count."""
        sources: list[Step] = []
        if spec.one_of is not None:
            at = (*place, "one_of")
            if not spec.one_of or [] in spec.one_of:
                raise self._yaml.error(at, "`one_of` needs steps in each of its choices.")
            choices = [
                self._sequence(choice, exact, (*at, n))
                if isinstance(choice, list)
                else self._step(choice, exact, (*at, n))
                for n, choice in enumerate(spec.one_of)
            ]
            sources.append(OneOf(choices))
        if names := self._many(spec.rule, (*place, "rule")):
            sources.append(steps.OfRule({n: self._earlier(n, (*place, "rule")) for n in names}))
        if words := self._many(spec.word, (*place, "word")):
            words = self._words(words, (*place, "word"))
            sources.append(steps.Listed([self._word_set(words, exact)], []))
        if names := self._many(spec.listed, (*place, "list")):
            sources.append(self._lists(names, exact, (*place, "list")))
        for key in ("entity", "pos", "concept", "chunk"):
            if names := self._many(getattr(spec, key), (*place, key)):
                self.mentions += [(key, name, self._yaml, (*place, key)) for name in names]
                if key == "entity":
                    sources.append(steps.OfLabel([self._labels.number(name) for name in names]))
                else:
                    self._needs.add("pos")
                    sources.append(steps.Annotated(key, names))
        return sources

    def _tests(self, spec: StepSpec, exact: bool, place: Place) -> list[Step]:
        tests: list[Step] = []
        for key in ("prefix", "suffix"):
            if affixes := self._many(getattr(spec, key), (*place, key)):
                folded = self._alphabet.fold_all(self._words(affixes, (*place, key)), exact)
                bare = [affix.replace(" ", "") for affix in folded]
                tests.append(steps.Affix(bare, key == "prefix", exact))
        if spec.regex:
            if (spec.regex, exact) not in self._regexes:
                pattern = self._regex(spec.regex, exact, place)
                self._regexes[spec.regex, exact] = steps.TokenRegex(pattern, exact, self._built_in)
            tests.append(self._regexes[spec.regex, exact])
        if spec.negated:
            tests.append(steps.Not(self._step(spec.negated, exact, (*place, "not"))))
        return tests

    def _many(self, texts: Texts, place: Place) -> list[str]:
        if texts == []:
            raise self._yaml.error(place, f"`{place[-1]}` is an empty list. Fill or remove it.")
        return [texts] if isinstance(texts, str) else texts or []

    def _words(self, words: list[str], place: Place) -> list[str]:
        for number, word in enumerate(words):
            if len(word) > MAX_NAME or word.isspace():
                raise self._yaml.error(
                    (*place, number), f"a word must have 1 to {MAX_NAME} characters."
                )
        return words

    def _earlier(self, name: str, place: Place) -> Step:
        if name in self._specs and name not in self.rules:
            _, yaml, number = self._specs[name]
            # A replacement runs early, so the blocks above it in its file must too.
            if yaml is self._yaml and number < int(place[1]):
                needs = self._needs
                self._add(name)
                self._needs = needs
        if name in self.rules:
            self._needs |= self.rules[name].needs
            return self.rules[name].pattern
        if name in self._specs:
            raise self._yaml.error(place, f"a rule sees only earlier rules. Move `{name}` up.")
        advice = suggestion(name, self.rules)
        raise self._yaml.error(place, f"no rule is called `{name}`. {advice}")

    def _lists(self, names: list[str], exact: bool, place: Place) -> Step:
        for name in names:
            if name not in self.lists and name not in self._lexicons:
                advice = suggestion(name, [*self.lists, *self._lexicons])
                raise self._yaml.error(place, f"no list or lexicon is called `{name}`. {advice}")
        self.used_lists.update(names)
        sets = [self._word_set(self.lists[n][1], exact, n) for n in names if n in self.lists]
        return steps.Listed(sets, [name for name in names if name in self._lexicons])

    def _word_set(self, words: list[str], exact: bool, name: str = "") -> int:
        key = (name or tuple(words), exact)
        if key not in self._set_numbers:
            self._set_numbers[key] = len(self.word_sets)
            self.word_sets.append(WordSet(words, exact, "" if exact else name))
        return self._set_numbers[key]

    def _regex(self, pattern: str, exact: bool, place: Place) -> regex.Pattern[str]:
        if unrolled_size(pattern) > MAX_PARTS:
            raise self._yaml.error(
                (*place, "regex"),
                f"with its repeats written out, the regex is over the limit of {MAX_PARTS:,} "
                "parts. Lower its counts, or move its words to a list.",
            )
        try:
            return compile_folded(pattern, self._alphabet, exact)
        except (regex.error, RecursionError, OverflowError) as error:
            raise self._yaml.error(
                (*place, "regex"), f"`{pattern}` is not a regular expression: {error}."
            ) from None

    def _bounds(self, repeat: int | str | None, place: Place) -> tuple[int, int]:
        found = regex.fullmatch(
            r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", str(1 if repeat is None else repeat)
        )
        least, most = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
        if least > most or not most:
            raise self._yaml.error(place, f"`repeat: {repeat}` is no range. Write `2` or `1-4`.")
        if most > MAX_REPEAT:
            raise self._yaml.error(place, f"`repeat` is over the limit of {MAX_REPEAT}.")
        return least, most
