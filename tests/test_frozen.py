"""`frozen` is compared with the standard library's frozen dataclass."""

import copy
import inspect
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace
from typing import get_type_hints

import pytest

from pi_app.model.frozen import frozen
from pi_app.prompts import Ask, Back

both = pytest.mark.parametrize("decorate", [frozen, dataclass(frozen=True)], ids=["ours", "theirs"])


def card_class(decorate):
    @decorate
    class Card:
        name: str
        seen: bool = False
        notes: list = field(default_factory=list, compare=False, repr=False)

        def __post_init__(self):
            if not self.name:
                raise ValueError("no name")

    return Card


@both
def test_it_is_made_compared_and_described_by_its_fields(decorate):
    card, other = card_class(decorate), card_class(decorate)
    rope = card("rope", notes=["mine"])

    assert rope == card(name="rope", seen=False) != card("rope", True)
    assert rope != other("rope")
    assert len({rope, card("rope"), card("dagger")}) == 2
    assert repr(rope).endswith("Card(name='rope', seen=False)")
    assert asdict(replace(rope, seen=True)) == {"name": "rope", "seen": True, "notes": ["mine"]}
    assert card("rope").notes is not card("rope").notes
    assert (card.__match_args__, card.seen) == (("name", "seen", "notes"), False)


@both
def test_it_refuses_changes_and_wrong_arguments(decorate):
    card = card_class(decorate)
    assert list(inspect.signature(card).parameters) == ["name", "seen", "notes"]
    with pytest.raises(FrozenInstanceError):
        card("rope").seen = True
    with pytest.raises(FrozenInstanceError):
        del card("rope").name
    with pytest.raises(TypeError, match=r"Card.*missing 1 required.*'name'"):
        card()
    with pytest.raises(ValueError, match="no name"):
        card("")


@both
def test_either_kind_can_extend_it(decorate):
    @decorate
    class Held(card_class(frozen)):
        seat: int = 1

    assert Held("rope", seat=2) == Held("rope", False, [], 2) != Held("rope")


@both
def test_a_plain_subclass_can_add_attributes_of_its_own(decorate):
    class Counted(card_class(decorate)):
        def __init__(self):
            super().__init__("rope")
            self.count = 1

    assert Counted().count == 1
    with pytest.raises(FrozenInstanceError):
        Counted().name = "dagger"


def test_it_can_be_copied_and_pickled():
    assert pickle.loads(pickle.dumps(Back(2))) == copy.deepcopy(Back(2)) == Back(2)


def test_a_program_that_looks_closely_sees_the_same_class():
    def traits(decorate):
        card = card_class(decorate)

        @decorate
        class Box:
            content: object

        loop = Box([])
        loop.content.append(loop)
        with pytest.raises(FrozenInstanceError) as assigning:
            loop.content = None
        with pytest.raises(FrozenInstanceError) as deleting:
            del loop.content
        return (
            (hash(Box(1)), hash(card("rope")), repr(loop)),
            (str(assigning.value), str(deleting.value)),
            (str(inspect.signature(card)), card.__init__.__module__),
            repr(card.__dataclass_params__),
        )

    assert traits(frozen) == traits(dataclass(frozen=True))


def test_the_hints_of_its_arguments_are_looked_up_in_its_own_module():
    assert get_type_hints(Ask.__init__)["prompt"] == get_type_hints(Ask)["prompt"]
