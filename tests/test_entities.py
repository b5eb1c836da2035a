"""An engine's entities fill in their fields on first use, and must pass for plain ones."""

import copy
import dataclasses
import json
import pickle
import weakref

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener import Document, Entity
from rulener.files.memory import collector_paused

TEXT = "2020年3月5日，王小明从高雄市大樹區到了长春市朝阳区人民政府。次日王小明付了30元。"
FIELDS = [field.name for field in dataclasses.fields(Entity)]


def plain(entity):
    fields = {name: getattr(entity, name) for name in FIELDS}
    return Entity(**fields | {"parts": list(map(plain, entity.parts))})


@pytest.fixture(scope="module")
def unread(built_in):
    return lambda: built_in("chinese")(Document(TEXT, pages=[(0, "7")])).entities


@pytest.fixture(scope="module")
def expected(unread):
    entities = list(map(plain, unread()))
    assert all(any(getattr(entity, name) for entity in entities) for name in FIELDS)
    return entities


def test_they_equal_plain_ones_and_look_like_them(unread, expected):
    assert unread() == expected
    assert expected == unread()
    assert repr(unread()) == repr(expected)
    assert all(isinstance(entity, Entity) for entity in unread())


@pytest.mark.parametrize(
    "copied",
    [copy.copy, copy.deepcopy, dataclasses.replace, lambda x: pickle.loads(pickle.dumps(x))],
)
def test_a_copy_is_a_plain_entity(unread, expected, copied):
    copies = list(map(copied, unread()))
    assert copies == expected
    assert {type(entity) for entity in copies} == {Entity}


@pytest.mark.parametrize(
    "convert", [dataclasses.asdict, dataclasses.astuple, Entity.to_dict, msgspec.json.encode]
)
def test_they_convert_as_plain_ones_do(unread, expected, convert):
    assert list(map(convert, unread())) == list(map(convert, expected))


def test_to_dict_gives_what_json_can_hold(unread):
    records = [entity.to_dict() for entity in unread()]
    assert json.loads(json.dumps(records)) == records


@given(order=st.permutations(FIELDS), backwards=st.booleans())
def test_the_order_of_reading_changes_nothing(unread, expected, order, backwards):
    pairs = list(zip(unread(), expected, strict=True))[:: -1 if backwards else 1]
    for name in order:
        assert all(getattr(entity, name) == getattr(same, name) for entity, same in pairs)


@pytest.mark.parametrize("name", FIELDS)
def test_setting_a_field_changes_only_that(unread, expected, name):
    for number, same in enumerate(expected):
        entities = unread()
        setattr(entities[number], name, None)
        changed = dataclasses.replace(same, **{name: None})
        assert entities == [*expected[:number], changed, *expected[number + 1 :]]


def test_a_list_that_was_changed_in_place_stays_changed(unread):
    entity = unread()[0]
    entity.parts.append(part := Entity(0, 1, "2", "X"))
    assert entity.parts[-1] is part


def test_a_listed_place_inside_a_name_is_linked(expected):
    [district] = [
        x for entity in expected for x in entity.parts if x.text == "朝阳区" and x.entries
    ]
    assert (district.id, district.within[-1]["name"]) == ("CN-220104", "长春市")


def test_they_outlive_their_engine_which_is_freed_with_no_wait_for_the_collector():
    with collector_paused():
        engine = rulener.load("chinese")
        [town], stages = engine("他住在高雄市").entities, weakref.ref(engine.stages)
        assert engine("3月5日的另一段文字").tokens
        del engine
        assert stages() is None
    assert (town.text, town.entries[0]["label"]) == ("高雄市", "LOC")
