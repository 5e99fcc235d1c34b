from xml.etree import ElementTree

import pytest

import retrotable

EIGHT = retrotable.open("eight")


def frames(shown):
    """The caption and the labels of each board in what a notebook would show."""
    groups = ElementTree.fromstring(shown._repr_svg_()).findall("{*}g")
    texts = [[text.text or "" for text in group.findall("{*}text")] for group in groups]
    return [(caption, "".join(labels)) for caption, *labels in texts]


def test_boards():
    assert frames(EIGHT) == [("goal", "12384765")]
    assert frames(EIGHT.picture("283104765")) == [("", "28314765")]
    assert frames(EIGHT.picture(*EIGHT.parse("283104765\n123804765"))) == [("0", "28314765"), ("1", "12384765")]


def test_solutions():
    steps = frames(EIGHT.solution_picture("283104765", notation="tile"))
    assert [caption for caption, _ in steps] == ["start", "1: D", "2: R", "3: U", "4: L"]
    assert steps[-1][1] == "12384765"
    assert frames(EIGHT.solution_picture("123456780")) == [("start", "12345678"), ("cannot reach:", "12384765")]


def test_names_and_labels_stay_text():
    solver = retrotable.open({"name": "</title><script/>", "goal": "<b> &amp;", "turns": {"<i>": [[0, 1]]}})
    picture = solver.solution_picture([1, 0])
    assert frames(picture) == [("start", "&amp;<b>"), ("1: <i>", "<b>&amp;")]
    assert ElementTree.fromstring(picture.svg).findtext("{*}title") == "</title><script/>: the solution"


@pytest.mark.parametrize("count", [0, 2001])
def test_a_picture_has_a_limit(count):
    with pytest.raises(retrotable.InputError, match="1 to 2000 boards"):
        EIGHT.picture(*["283104765"] * count)
