import pytest

from pyrules.campaign.universal_vtt import read_map
from tests.campaign.files import GONE, as_people_save_it, changed, imported_map, refusal, sample

CELLAR = sample("cellar.dd2vtt")


def test_walls_and_doors_are_counted_from_the_maps_own_corner():
    read = imported_map(CELLAR)
    assert read["size"] == [8, 6]
    assert read["image"] == f"data:image/png;base64,{CELLAR['image']}"
    assert read["walls"] == [
        {"from": [3, 1], "to": [1, 1]},
        {"from": [1, 1], "to": [1, 5]},
        {"from": [1, 5], "to": [7, 5]},
        {"from": [7, 5], "to": [7, 1]},
        {"from": [7, 1], "to": [4, 1]},
        {"from": [4.25, 3], "to": [5.5, 3]},
        {"from": [3, 1], "to": [4, 1], "door": True, "open": False},
        {"from": [2, 3], "to": [2, 4], "door": True, "open": True},
    ]


def test_it_reads_the_same_however_it_was_saved():
    assert all(read_map(file) == imported_map(CELLAR) for file in as_people_save_it(CELLAR))


def test_a_map_needs_only_its_size():
    bare = {"resolution": {"map_size": {"x": 10.5, "y": "4"}}, "portals": None, "image": ""}
    no_picture = {"image": None, "picture_lost": False}
    assert imported_map(bare) == {"size": [11, 4], "extent": [10.5, 4], "walls": [], **no_picture}


@pytest.mark.parametrize(
    ("image", "kind"),
    [
        ("/9j/4AAQSkZJRgABAQAAAQ==", "jpeg"),
        ("UklGRiQAAABXRUJQVlA4IA==", "webp"),
        ("data:image/png;base64,R0lGODlhAQABAIAAAAAAAP8=", "gif"),
    ],
)
def test_a_picture_is_what_its_first_bytes_say(image, kind):
    read = imported_map({**CELLAR, "image": image})["image"]
    assert read == f"data:image/{kind};base64,{image.split(',')[-1]}"


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("resolution", GONE, "missing"),
        ("resolution.map_size.x", 0, "above"),
        ("resolution.map_size.y", 10**7, "at_most"),
        ("line_of_sight.0.1.x", float("nan"), "number"),
        ("line_of_sight.0.1.y", GONE, "missing"),
        ("line_of_sight.0", "wall", "list"),
        ("portals.0.bounds", [{"x": 0, "y": 0}], "too_short"),
    ],
)
def test_a_fault_is_named(field, value, problem):
    assert refusal(imported_map, changed(CELLAR, field, value)) == (field, problem)


@pytest.mark.parametrize("image", ["maps/hall.jpg", "//example.invalid/map.png", 7])
def test_the_walls_load_when_the_picture_is_only_named(image):
    read = imported_map({**CELLAR, "image": image})
    assert read == {**imported_map(CELLAR), "image": None, "picture_lost": True}


def test_a_door_written_twice_is_one_door_and_shut_if_either_is():
    def door(y0, y1, closed):
        return {"bounds": [{"x": 5, "y": y0}, {"x": 5.01, "y": y1}], "closed": closed}

    portals = [door(5, 6, closed=False), door(5.98, 4.99, closed=True), door(6, 7, closed=False)]
    walls = imported_map({"resolution": {"map_size": {"x": 9, "y": 9}}, "portals": portals})[
        "walls"
    ]
    assert [(wall["from"][1], wall["open"]) for wall in walls] == [(5, False), (6, True)]


def test_the_limit_on_walls_counts_doors_and_objects_too():
    def with_segments(count):
        return {**CELLAR, "line_of_sight": [[{"x": n, "y": 0} for n in range(count + 1)]]}

    assert len(imported_map(with_segments(49_996))["walls"]) == 49_999
    assert refusal(imported_map, with_segments(49_997)) == ("walls", "too_long")
