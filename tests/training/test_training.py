"""A pack for a new language, trained with no code."""

import random

import pytest

import rulener
from rulener.discovery import find_unknown
from rulener.document import Analysis, Document, Entity, Token
from rulener.training import train_entities, train_pos, train_segment, train_vocabulary

FRAMES = {"SHIP": "they sailed on the {} last week", "PORT": "the crew landed at {} before noon"}


def corpus(size, seed=0):
    chance = random.Random(seed)
    for _ in range(size):
        label, frame = chance.choice(list(FRAMES.items()))
        words = ["".join(chance.choices("bdgklmaeiou", k=6)) for _ in range(chance.randint(1, 2))]
        name, start = " ".join(words).title(), frame.index("{")
        yield Document(frame.format(name), [Entity(start, start + len(name), name, label)])


def spans(document):
    return [(entity.start, entity.end, entity.label) for entity in document.entities]


@pytest.mark.parametrize("scorer", ["maxent", "adaboost", "none"])
def test_a_trained_pack_finds_names_that_it_never_saw(tmp_path, scorer):
    train_entities("blank", corpus(220), tmp_path, scorer=scorer, progress=False)
    unseen = list(corpus(30, seed=1))
    assert list(map(spans, rulener.load(tmp_path).pipe(unseen))) == list(map(spans, unseen))


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    for name in "ab":
        train_entities("blank", corpus(220), tmp_path / name, seed=3, progress=False)
    first, second = ((tmp_path / name / "models/entities.npz").read_bytes() for name in "ab")
    assert first == second


def test_one_sentence_is_enough_to_train_on(tmp_path):
    [document] = corpus(1)
    train_entities("blank", [document], tmp_path, progress=False)
    assert spans(rulener.load(tmp_path)(document.text)) == spans(document)


def test_a_corpus_without_entities_is_refused_and_nothing_is_written(tmp_path):
    with pytest.raises(rulener.RulenerError, match="no entities"):
        train_entities("blank", [Document("plain text")], tmp_path / "pack")
    assert not (tmp_path / "pack").exists()


def test_a_model_is_never_run_on_another_vocabulary(tmp_path):
    train_entities("blank", corpus(20), tmp_path, progress=False)
    train_vocabulary("blank", [], tmp_path, raw=["other words, other words"])
    with pytest.raises(rulener.RulenerError, match="another vocabulary"):
        rulener.load(tmp_path)


def test_words_tags_and_chunks_become_rule_steps(tmp_path):
    def sentence(*words):
        tokens, start = [], 0
        for word, pos in words:
            tokens.append(Token(start, start + len(word), word, pos))
            start += len(word)
        return Document("".join(word for word, _ in words), layers=Analysis(tokens=tokens))

    nouns = [("学生", "N"), ("老师", "N"), ("图书馆", "N")]
    gold = [sentence(a, ("喜欢", "V"), ("新", "A"), b) for a in nouns for b in nouns]
    train_segment("blank", gold, tmp_path, progress=False)
    train_pos("blank", gold, tmp_path, progress=False)
    with (tmp_path / "pack.yaml").open("a") as settings:
        settings.write("chunks: {NP: '<A>*(?<head><N>)'}\nconcepts: {V: act}\n")
    (tmp_path / "grammars/local.yaml").write_text(
        "rules: [{name: r, label: X, preceded_by: [{pos: N}, {concept: act}],"
        " pattern: [{chunk: NP}]}]"
    )
    document = rulener.load(tmp_path)("老师喜欢新图书馆")
    assert [(token.text, token.pos) for token in document.tokens] == [
        *(("老师", "N"), ("喜欢", "V"), ("新", "A"), ("图书馆", "N"))
    ]
    assert [(chunk.text, chunk.head) for chunk in document.chunks] == [("老师", 0), ("新图书馆", 3)]
    assert [entity.text for entity in document.entities] == ["新图书馆"]


def test_a_corpus_on_which_the_tagger_never_errs_needs_no_scorer(tmp_path):
    texts = [f"Ada sailed {number} times" for number in range(400)]
    documents = [Document(text, [Entity(0, 3, "Ada", "PER")]) for text in texts]
    train_entities("blank", documents, tmp_path, progress=False)
    assert spans(rulener.load(tmp_path)("Ada sailed 999 times")) == [(0, 3, "PER")]


def test_a_pack_trained_on_latin_text_lists_its_unknown_names(tmp_path):
    train_entities("blank", corpus(60), tmp_path, progress=False)
    words = find_unknown(rulener.load(tmp_path), ["the crew landed at Kalmar before noon"] * 3)
    assert ("Kalmar", "PORT") in [(word.name, word.label) for word in words]


def test_replacing_a_vocabulary_with_a_much_poorer_one_draws_a_warning(tmp_path):
    train_vocabulary("blank", corpus(100), tmp_path)
    with pytest.warns(rulener.RulenerWarning, match="replace the pack's"):
        train_entities(tmp_path, corpus(5), tmp_path, raw=["a few words"], progress=False)


def test_a_file_as_the_output_is_refused_before_training(tmp_path):
    (tmp_path / "gold.conll").touch()
    with pytest.raises(rulener.RulenerError, match="Name a folder"):
        train_entities("blank", [], tmp_path / "gold.conll")
