from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulener
from rulener.coref import Resolver
from rulener.coref.model import MODEL
from rulener.discovery import find_unknown
from rulener.document import Document, Span
from rulener.files.array_file import ArrayFile

STORY = "علی دیروز به مدرسه رفته بود. او در آنجا مدادش را گم کرده بود."
NEWS = (
    "مریم احمدی دیروز به تهران رفت. او در این شهر با دوستانش دیدار کرد. "
    "احمدی گفت که تهران را دوست دارد."
)
PIECES = [*NEWS.split(), *STORY.split(), "وی", "خود", "«", "»", "\n\n", "ﷺ", "\u200c", "北京", "12"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)


@pytest.fixture(scope="module")
def engine():
    return rulener.load("persian")


@pytest.fixture(scope="module")
def resolver(engine):
    return Resolver(engine)


def texts(document):
    return [[mention.text for mention in chain] for chain in document.chains]


def test_links_free_and_attached_pronouns(resolver):
    assert texts(resolver(STORY)) == [["علی", "او", "ش"], ["مدرسه", "آنجا"]]


def test_each_link_has_an_antecedent_and_a_reason(resolver, engine):
    document = resolver(NEWS)
    person, city = document.chains
    assert [mention.text for mention in person] == ["مریم احمدی", "او", "ش", "احمدی"]
    assert [mention.text for mention in city] == ["تهران", "این شهر", "تهران"]
    assert (person[0].antecedent, person[0].reason, person[0].kind) == (None, None, "name")
    assert (person[3].antecedent, person[3].reason) == (0, "same surname")
    assert city[1].reason == "demonstrative for this type of name"
    assert document.entities == engine(NEWS).entities


def test_spelling_does_not_change_the_chains(resolver):
    def places(text):
        return [[(m.start, m.end) for m in chain] for chain in resolver(text).chains]

    assert places(NEWS.replace("ی", "ي").replace("ک", "ك")) == places(NEWS)


def test_keeps_the_record_and_leaves_the_input_alone(resolver):
    given = Document(STORY, id="a", fields={"year": 1400})
    found = resolver(given)
    assert (found.id, found.fields, given.chains) == ("a", {"year": 1400}, None)


def test_links_given_mentions(resolver):
    starts = {word: NEWS.index(word) for word in ("مریم احمدی", "تهران", "این شهر")}
    spans = [[Span(at, at + len(word), word)] for word, at in starts.items()]
    (found,) = resolver.pipe([Document(NEWS, chains=spans)], given_mentions=True)
    assert texts(found) == [["تهران", "این شهر"]]


def test_a_name_is_followed_through_a_text_of_several_batches(resolver):
    filler = "هوا سرد بود و باران می‌بارید. " * 5000
    text = f"مریم احمدی وارد شد. {filler}مریم احمدی گفت که می‌رود."
    before, long, after = resolver.pipe([STORY, text, STORY])
    assert ["مریم احمدی", "مریم احمدی"] in texts(long)
    assert before.chains == after.chains == resolver(STORY).chains


@settings(max_examples=30)
@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_chains_are_well_formed_and_ignore_their_neighbours(resolver, batch):
    documents = list(resolver.pipe(batch))
    assert documents[-1].chains == resolver(batch[-1]).chains
    for document in documents:
        for chain in document.chains:
            assert len(chain) > 1
            assert all(m.antecedent < at for at, m in enumerate(chain) if at)
        mentions = [mention for chain in document.chains for mention in chain]
        assert all(document.text[m.start : m.end] == m.text != "" for m in mentions)
        spans = sorted((m.start, m.end) for m in mentions)
        assert not any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))


def test_a_users_pack_adds_aliases(tmp_path):
    text = "شرکت سایپا زیان داد. کارگران نارنجی‌ساز اعتراض کردند."
    pack = rulener.init_pack(tmp_path, "persian")
    (pack / "coref.yaml").write_text("aliases:\n  - [سایپا, نارنجی‌ساز]\n", encoding="utf-8")
    found = Resolver(rulener.load(pack))(text)
    assert texts(found) == [["شرکت سایپا", "نارنجی‌ساز"]]
    assert found.chains[0][1].reason == "same name or alias"


def test_names_with_one_lexicon_id_are_linked(tmp_path):
    path = tmp_path / "towns.tsv"
    path.write_text("name\tlabel\tid\nهمدان\tLOC\th\nهگمتانه\tLOC\th\n", encoding="utf-8")
    found = Resolver(rulener.load("persian", [path]))("راه هگمتانه دور بود. کاروان به همدان رسید.")
    assert texts(found) == [["هگمتانه", "همدان"]]


def test_a_pack_without_a_model_says_so():
    with pytest.raises(rulener.RulenerError, match="no coreference model"):
        Resolver(rulener.load("blank"))


PEOPLE = ["بهرام", "کامران", "علی احمدی", "مریم احمدی", "رضا کریمی"]
CLAUSES = [
    "{} جوانی بود.",
    "جوانی {} را دید.",
    "{} گفت که او می‌آید.",
    "وی نزد {} رفت.",
    "احمدی و {} آمدند.",
]


@settings(max_examples=30)
@given(
    st.lists(st.builds(str.format, st.sampled_from(CLAUSES), st.sampled_from(PEOPLE)), max_size=8)
)
def test_no_chain_holds_two_people_however_weak_the_links(engine, clauses):
    document = Resolver(engine, min_score=0)(" ".join(clauses))
    people = {(each.start, each.end) for each in document.entities if each.label == "PER"}
    for chain in document.chains:
        assert len({m.text for m in chain if (m.start, m.end) in people} & set(PEOPLE)) <= 1


@pytest.mark.parametrize("word", ["رضایت", "شکایت", "اسلامیت", "گزارش"])
def test_the_end_of_a_word_is_no_pronoun(engine, word):
    text = f"علی به شما نامه نوشت. او از {word} مردم گفت و {word} را مهم دانست."
    chains = Resolver(engine, min_score=0)(text).chains
    assert not [
        m.text for chain in chains for m in chain if word.endswith(m.text) != (m.text == word)
    ]


@pytest.mark.filterwarnings("ignore:The coreference model was trained with another vocabulary")
def test_models_of_the_first_format_still_work():
    engine = rulener.load(Path(__file__).parents[1] / "fixtures" / "tasks-format-1")
    assert ["علی", "او", "ش"] in texts(Resolver(engine)(STORY))
    words = find_unknown(engine, ["او زرنوقکده را دید.", "در زرنوقکده باران آمد."])
    assert "زرنوقکده" in [word.name for word in words]


def test_a_damaged_model_is_named(tmp_path, engine):
    pack, file = rulener.init_pack(tmp_path, "persian"), ArrayFile.load(engine.pack.find(MODEL))
    file.arrays["found.tests"][0, 0] = 9999
    file.save(pack / MODEL)
    with pytest.raises(rulener.RulenerError, match=r"coref\.npz.*damaged"):
        Resolver(rulener.load(pack))
