"""Which labels are shown, and where."""

from itertools import combinations

import pytest
from pytest import approx

from interface import middle
from playground import MEADOW, ROAD, SIGN, TOWN
from playing import centre_of
from samples import REAL_SAVES, TITLE_GAME, busy_tile

CROWDED = next((save for save in REAL_SAVES if save.stem == "title-1.4-temperate"), TITLE_GAME)


def overlaps(labels):
    def meet(a, b):
        return all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))

    return sum(meet(a["rect"], b["rect"]) for a, b in combinations(labels, 2))


def test_labels_are_thinned_and_do_not_flicker(play):
    game = play(world=CROWDED)
    game.look(busy_tile(CROWDED) or game.camera()["target"], pitch=12, distance=45)
    thinned = game.ui.labels()
    assert thinned
    assert overlaps(thinned) == 0

    wobble = [line for step in range(12) for line in (f"camera set yaw={200 + step % 2 / 5}", "camera labels")]
    shown = [{(label["kind"], label["id"]) for label in report["labels"]} for report in game.reports(wobble)]
    assert all(labels == shown[2 + step % 2] for step, labels in enumerate(shown[2:]))
    assert len(shown[2] ^ shown[3]) <= 1

    game.set(three_d_thin_labels=0)
    assert len(game.ui.labels()) > len(thinned)
    assert overlaps(game.ui.labels()) > 0


def test_a_sign_outranks_a_station(play):
    game = play()
    game.look(ROAD, distance=30)
    station = game.ui.labels("station")[0]
    game.player.key("l", "o")
    game.player.click((middle(station["rect"])[0], station["rect"][1] + 8))
    game.player.type("Mine")
    game.player.key("Return", "Delete")
    game.look(TOWN)  # A label that is already shown stays until it is touched.
    game.look(ROAD, distance=30)
    assert game.ui.labels("sign")
    assert station["id"] not in [label["id"] for label in game.ui.labels("station")]


def test_labels_obey_the_invisibility_option(play):
    game = play()
    game.look(SIGN)
    assert [label["text"] for label in game.ui.labels()] == ["Signpost"]
    game.player.key("ctrl+1", "ctrl+shift+1")
    assert game.ui.labels() == []


def test_a_cost_rises_from_where_it_was_paid(play):
    game = play()
    tile = (MEADOW[0] + 3, MEADOW[1] - 2)
    game.look(MEADOW)
    game.player.key("d")
    game.click_on(centre_of(tile))
    (text,) = game.ui.labels("text")
    assert "Cost" in text["text"]
    assert middle(text["rect"]) == approx(game.project(*tile), abs=8)
    game.do("unpause")
    game.until(lambda: all(label["rect"][1] < text["rect"][1] for label in game.ui.labels("text")))
    game.until(lambda: not game.ui.labels("text"))


@pytest.mark.parametrize(("mark", "yaw"), [("Income", 200), ("%", 320)])
def test_income_and_loading_texts_stand_over_their_vehicles(play, mark, yaw):
    game = play(world=TITLE_GAME, settings={"gui.loading_indicators": 2, "gui.three_d_thin_labels": False})
    game.look(game.camera()["target"], yaw=yaw, distance=30)
    standing = set()

    def texts():
        return [middle(label["rect"]) for label in game.ui.labels("text") if mark in label["text"]]

    def step():
        """An income fades by the clock unless the game is paused, and its vehicle may leave at once."""
        standing.update(tuple(one["at"]) for one in game.json("camera vehicles")["vehicles"] if one["speed"] == 0)
        if not (shown := texts()):
            game.run("unpause", "wait ticks 4", "pause")
        return shown

    game.until(step)
    pixels = [pixel for at in standing if (pixel := game.project(*at))]
    assert texts()
    for x, y in texts():
        assert any(abs(x - below[0]) < 8 and -8 < below[1] - y < 50 for below in pixels)
