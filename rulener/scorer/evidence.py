"""What the scorer knows about each proposal. Training and matching both come through here."""

from dataclasses import dataclass

import numpy as np

from rulener.arrays import Array, combine, ranges, run_starts, seed
from rulener.labels import Labels
from rulener.lexicon.ambiguity import CUT
from rulener.lexicon.scanner import Scan
from rulener.scorer.candidates import Candidates, Sources
from rulener.scorer.echo import Echoes, best_elsewhere, string_keys
from rulener.scorer.proposals import Proposals
from rulener.tagger.columns import Columns
from rulener.tagger.crf import Lattice
from rulener.tagger.features import Template, slots_of
from rulener.tagger.spans import BEGIN, END, SINGLE

PLACES = ("first", "last", "before", "after", "before2", "after2", "inside")
SPAN_COLUMNS = ("size", "string", "chance", "backing", "echo")
MEASURES = ("tagger", "start", "end", "least inside", "rival", "elsewhere", "other label elsewhere")

LEAST_CHANCE = 0.008


@dataclass
class Feature:
    """Hashed values of one template. `rows` says whose they are, if not one for each proposal."""

    name: str
    slots: Array
    rows: Array | None = None


@dataclass
class Evidence:
    """`measures` has a column for each of MEASURES. `label` numbers the model's own labels."""

    features: list[Feature]
    measures: Array
    label: Array


@dataclass
class Hearing:
    """The proposals of a batch, with all that the earlier stages found."""

    scan: Scan
    columns: Columns
    lattice: Lattice
    echoes: Echoes
    proposals: Proposals
    backers: Candidates
    backs: Array


def log_odds(chance: Array) -> Array:
    chance = chance.clip(1e-3, 1 - 1e-4)
    return np.log(chance / (1 - chance))


class Witness:
    def __init__(
        self, templates: list[Template], sources: Sources, labels: Labels, known: list[str]
    ) -> None:
        self.templates = templates
        self._factors = {template.name: template.factors() for template in templates}
        for name in ("label", "source", "source kind", "elsewhere", "ends a name"):
            self._factors[name] = Template(name, (("", ""),) * 2).factors()
        self._own_label = np.zeros(len(labels), np.intp)
        self._own_label[[labels.number(name) for name in known]] = np.arange(len(known))
        names = (f"lexicon:{x.lexicon.feature}" if x.lexicon else x.name for x in sources.all)
        self._source_seeds = np.array([seed(name) for name in names], np.uint64)
        kinds = [name.partition(":")[0] for name in sources.names]
        self._kinds = np.array([("lexicon", "rule").count(k) * (1 + (k == "rule")) for k in kinds])

    def __call__(self, hearing: Hearing) -> Evidence:
        proposals, scan = hearing.proposals, hearing.scan
        label = self._own_label[proposals.label]
        salt = combine(label + 1, label)
        strings = string_keys(scan, proposals.start, proposals.end)
        measures = self._measures(hearing, label, strings)
        spans = self._span_columns(hearing)

        def feature(name: str, values: list[Array], rows: Array | None = None) -> Feature:
            slots = slots_of(self._factors[name], values, salt if rows is None else salt[rows])
            return Feature(name, slots, rows)

        def fixed(name: str, first: Array, second: Array, rows: Array | None = None) -> Feature:
            return feature(name, [first.astype(np.uint64), second.astype(np.uint64)], rows)

        backers, backs, chance = hearing.backers, hearing.backs, spans["chance"]
        coarse_chance = (proposals.chance > 0.02) * 1 + (proposals.chance > 0.5)
        elsewhere = np.ceil(measures[:, MEASURES.index("elsewhere")] * 4).astype(np.intp)
        ends_a_name = hearing.echoes.ends_a_name(strings, proposals.label)
        # A word that recurs inside a longer name says nothing about one that stands free.
        echoed = ends_a_name | (elsewhere > 2)
        free = measures[:, MEASURES.index("rival")] < 0.3
        spans["echo"] = (echoed * (1 + free * (1 + coarse_chance))).astype(np.uint64)
        source = self._source_seeds[backers.source] + backers.doubt.astype(np.uint64)
        features = [
            fixed("label", label, label),
            fixed("source", source, backs * 0, backs),
            fixed("source kind", spans["backing"], coarse_chance),
            fixed("elsewhere", elsewhere, coarse_chance),
            fixed("ends a name", ends_a_name, np.minimum(chance, 1)),
        ]
        tokens = scan.tokens
        inner, inside = ranges(proposals.first, proposals.last - proposals.first + 1)
        places = {"first": proposals.first, "last": proposals.last, "inside": inside}
        for distance, suffix in ((1, ""), (2, "2")):
            places[f"before{suffix}"] = tokens.neighbours(-distance)[proposals.first]
            places[f"after{suffix}"] = tokens.neighbours(distance)[proposals.last]
        values: dict[tuple[str, str], Array] = {}
        for template in self.templates:
            for name, place in template.parts:
                if (name, place) not in values:
                    own = spans.get(name)
                    values[name, place] = (
                        hearing.columns.at(name, places[place]) if own is None else own
                    )
            parts = [values[part] for part in template.parts]
            if any(place == "inside" for _, place in template.parts):
                spread = zip(parts, template.parts, strict=True)
                parts = [part if at == "inside" else part[inner] for part, (_, at) in spread]
                features.append(feature(template.name, parts, inner))
            else:
                features.append(feature(template.name, parts))
        return Evidence(features, measures, label)

    def _span_columns(self, hearing: Hearing) -> dict[str, Array]:
        proposals, backers = hearing.proposals, hearing.backers
        backing = np.zeros(len(proposals), np.intp)
        np.bitwise_or.at(
            backing, hearing.backs, self._kinds[backers.source] * (backers.doubt < CUT)
        )
        columns = {
            "size": np.minimum(proposals.last - proposals.first, 9),
            "string": hearing.scan.tokens.letters.hash(proposals.start, proposals.end),
            "chance": np.floor(log_odds(proposals.chance) / 1.5).clip(-5, 4) + 5,
            "backing": backing,
        }
        return {name: column.astype(np.uint64) for name, column in columns.items()}

    def _measures(self, hearing: Hearing, label: Array, strings: Array) -> Array:
        proposals, marginals = hearing.proposals, hearing.lattice.marginals
        first, last, chance, tags = proposals.first, proposals.last, proposals.chance, 1 + 4 * label
        starts = marginals[first, tags + SINGLE] + marginals[first, tags + BEGIN]
        ends = marginals[last, tags + SINGLE] + marginals[last, tags + END]
        owner, token = ranges(first, last - first + 1)
        offsets = run_starts(owner).nonzero()[0]
        outside = np.maximum.reduceat(marginals[:, 0][token], offsets).astype(np.float64)
        strongest = np.zeros(len(marginals))
        np.maximum.at(strongest, token, chance[owner])
        rival = np.maximum.reduceat(strongest[token], offsets)
        elsewhere = best_elsewhere(combine(strings, label), chance)
        here = combine(first, last)
        any_label = best_elsewhere(strings, chance)
        # A stronger reading of this very place is a rival, not evidence from elsewhere.
        other = np.where(
            any_label > np.maximum(elsewhere, best_elsewhere(here, chance)), any_label, 0
        )
        columns = [*map(log_odds, (chance, starts, ends, 1 - outside)), rival - chance]
        return np.stack([*columns, np.where(elsewhere < 0, 0, elsewhere * 2 - 1), other], axis=1)
