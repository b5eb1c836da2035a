"""Rebuild the Persian part-of-speech and coreference models.

    python -m recipes.persian_coref --corpora ../shared/corpora

Run it after the Persian vocabulary and entity models, which both of these read.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import conllu

import rulener
from rulener.coref.language import load_language
from rulener.coref.model import MODEL
from rulener.coref.training import fit_coref, train_coref
from rulener.document import Document, Span
from rulener.formats import read_corpus
from rulener.formats.conll2012 import conll2012_rows, read_conll2012
from rulener.pack import Pack
from rulener.training import train_pos

WRITTEN = Path(__file__).parent / "labels" / "persian-chains.txt"
VERB_ENDING = re.compile("(?<=..)ا?م$")
ATTACHED_PRONOUN = "PR_JOPER"
NOUNS = ("NOUN", "PROPN")
MEHR_TAGS = {
    **{"N": "NOUN", "CL": "NOUN", "RES": "NOUN", "AJ": "ADJ", "V": "VERB", "PRO": "PRON"},
    **{"P": "ADP", "POSTP": "ADP", "CONJ": "CCONJ", "PUNC": "PUNCT", "INT": "INTJ"},
}
PLURAL_ENDINGS = ("ها", "های", "هایی", "ان", "انی", "ات", "اتی", "ین")
# The treebank's tags were checked by people, and Mehr's were not.
TREEBANK_WEIGHT = 2
# These few passages are all that the model sees of stories.
WRITTEN_COPIES = 3


def chains(corpora: Path, name: str, split: str) -> list[Document]:
    """A coreference corpus as raw text, with attached pronouns back on their words."""
    language = load_language(rulener.load("persian"))
    return read_conll2012(corpora / "persian" / name / f"{split}.conll", language.is_attached)


def written(held_out: bool = False) -> list[Document]:
    """Model-written and model-labelled passages of other genres. Every fifth is held out."""
    lines = WRITTEN.read_text(encoding="utf-8").splitlines()
    return [_unmark(line) for n, line in enumerate(lines, 1) if (n % 5 == 0) == held_out]


def _unmark(line: str) -> Document:
    """Read `[mention|chain]` marks, which may nest."""
    text, starts = "", []
    found: dict[str, list[Span]] = defaultdict(list)
    for opens, chain, plain in re.findall(r"(\[)|\|(\d+)\]|([^[|]+)", line):
        text += plain
        if opens:
            starts.append(len(text))
        elif chain:
            start = starts.pop()
            found[chain].append(Span(start, len(text), text[start:]))
    return Document(text, chains=list(found.values()))


def trees(corpora: Path, name: str, split: str) -> list[tuple[Document, list[conllu.Token]]]:
    """Each sentence of a treebank, with the row of each of its tokens."""
    path = corpora / "persian" / name / f"{split}.conllu"
    parsed = conllu.parse(path.read_text(encoding="utf-8"))
    rows = ([row for row in tree if isinstance(row["id"], int)] for tree in parsed)
    pairs = zip(read_corpus(path), rows, strict=True)
    return [(document, own) for document, own in pairs if len(own) == len(document.tokens)]


def treebank(corpora: Path, name: str, split: str) -> list[Document]:
    """A treebank with the pack's features. Ezafe is not marked, so it is read off the tree."""
    documents = []
    for document, rows in trees(corpora, name, split):
        for token, row in zip(document.tokens, rows, strict=True):
            token.clitic = row["xpos"] == ATTACHED_PRONOUN
        for token, row, ezafe in zip(document.tokens, rows, _ezafes(rows, document), strict=True):
            plural = (row["feats"] or {}).get("Number") == "Plur"
            token.pos = "ADP" if token.pos == "PART" else token.pos
            token.features = _features(token.pos, ezafe, plural, row["xpos"] in ("N_ANM", "IDEN"))
            if token.clitic:
                token.features = "Clitic=Yes"
        document.fields["weight"] = TREEBANK_WEIGHT
        documents.append(document)
    return documents


def _ezafes(rows: list[conllu.Token], document: Document) -> Iterator[bool]:
    """A word has ezafe when the next one opens a bare modifier of it, or of a word before it."""
    for word, following, token in zip(rows, rows[1:], document.tokens[1:], strict=False):
        top = following
        while top["head"] > top["id"]:
            top = rows[top["head"] - 1]
        bare = following["upos"] not in ("ADP", "CCONJ", "SCONJ", "PUNCT") and not token.clitic
        modifies = top["deprel"].startswith(("nmod", "amod")) and 0 < top["head"] <= word["id"]
        yield bare and modifies
    yield False


def _features(pos: str, ezafe: bool, plural: bool, animate: bool) -> str:
    features = []
    if pos in NOUNS:
        features.append("Animacy=Anim" if animate else "Animacy=Inan")
    if ezafe and pos in (*NOUNS, "ADJ"):
        features.append("Ezafe=Yes")
    if pos in NOUNS:
        features.append("Number=Plur" if plural and pos == "NOUN" else "Number=Sing")
    return "|".join(features)


def mehr_tags(corpora: Path, split: str, standard: list[Document]) -> list[Document]:
    """Mehr's automatic tags as universal ones, following the `standard` where that is clear."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for document in standard:
        for token in document.tokens:
            seen[token.text][token.pos] += 1
    plurals = {t.text for d in standard for t in d.tokens if "Plur" in t.features}
    path = corpora / "persian" / "mehr-coref" / f"{split}.conll"
    documents = read_conll2012(path)
    for document, (_, rows) in zip(documents, conll2012_rows(path), strict=True):
        columns = (row for _, row in rows if row)
        for token, (*_, word, tag, lemma, entity, _, fine, _) in zip(
            document.tokens, columns, strict=True
        ):
            token.pos = _universal(tag.removesuffix("e"), fine, entity[2:], seen[word])
            inflected = word.endswith(PLURAL_ENDINGS) and len(word) >= len(lemma) + 2
            plural = inflected or word in plurals or word.endswith(("\u200cها", "\u200cهای"))
            animate = fine in ("ANM", "IDEN") or entity[2:] == "PER"
            token.features = _features(token.pos, tag.endswith("e"), plural, animate)
    return documents


def _universal(tag: str, fine: str, entity: str, standard: Counter[str]) -> str:
    pos = MEHR_TAGS.get(tag, tag)
    if pos in ("NOUN", "ADJ") and entity in ("PER", "LOC", "ORG"):
        return "PROPN"
    if standard.total() >= 3:
        usual, count = standard.most_common(1)[0]
        if usual != "PROPN" and (count >= 0.85 * standard.total() or not standard[pos]):
            return usual
    if pos == "CCONJ":
        return {"SUBR": "SCONJ", "SADV": "ADV", "PREP": "ADP", "IANM": "NOUN"}.get(fine, pos)
    return "AUX" if pos == "VERB" and standard["AUX"] > standard["VERB"] else pos


def with_cut_verbs(documents: list[Document]) -> list[Document]:
    """Cut the ending off every other first-person verb, as word counts alone would.

    The tagger then learns that what is left is a verb, and the engine undoes the cut.
    """
    turns = cycle((True, False))
    for document in documents:
        tokens = []
        for token in document.tokens:
            ending = VERB_ENDING.search(token.text) if token.pos in ("VERB", "AUX") else None
            if ending and next(turns):
                cut = token.start + ending.start()
                tokens.append(replace(token, end=cut, text=token.text[: ending.start()]))
                token = replace(token, start=cut, text=ending[0])
            tokens.append(token)
        document.analysis.tokens = tokens
    return documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=Path("../shared/corpora"))
    parser.add_argument("--output", type=Path, default=Pack("persian").folder)
    parser.add_argument("--only", choices=("pos", "coref"))
    arguments = parser.parse_args()
    if arguments.only != "coref":
        checked = treebank(arguments.corpora, "ud-persian-perdt", "dev")
        automatic = mehr_tags(arguments.corpora, "train", checked)
        train_pos(
            "persian", with_cut_verbs(checked + automatic), arguments.output, from_scratch=True
        )
    if arguments.only != "pos":
        # RCDAT is six times as large, and Mehr, whose conventions the pack follows, comes last.
        larger = chains(arguments.corpora, "rcdat-coref", "train")
        train_coref("persian", larger, arguments.output, from_scratch=True)
        documents = chains(arguments.corpora, "mehr-coref", "train") + written() * WRITTEN_COPIES
        fit_coref(arguments.output, documents).save(arguments.output / MODEL)


if __name__ == "__main__":
    main()
