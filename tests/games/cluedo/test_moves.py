"""The floor, and where a roll can go."""

from random import Random

from pi_app.games.cluedo.rules import board
from pi_app.games.cluedo.rules.cards import ROOMS
from pi_app.games.cluedo.rules.moves import can_step, reach
from tests.games.cluedo.evening import BLUE, GREEN, RED, WHITE, YELLOW, Evening


def test_every_door_opens_from_a_corridor_into_its_room():
    assert len(board.DOORS) == 17
    for door in board.DOORS:
        (x, y), (dx, dy) = board.SQUARES[door.square], board.DIRECTIONS[door.direction]
        assert (x + dx, y + dy) in board.ROOM_CELLS[door.room]


def test_distances_count_the_step_through_the_door():
    assert board.distance("G19", "lounge") == 1
    assert board.distance("H25", "lounge") == 8
    assert board.distance("conservatory", "ballroom") == 4
    assert board.distance("H25", "lounge", frozenset({"H24"})) == board.FAR


def test_a_pawn_goes_the_full_roll_along_rows_and_columns():
    assert Evening().roll(3).destinations() == {"H22", "I23"}


def test_entering_a_room_ends_the_move_with_steps_to_spare():
    assert "lounge" not in Evening().roll(7).destinations()
    assert "lounge" in Evening().roll(8).destinations()
    assert "lounge" in Evening().roll(11).destinations()


def test_the_first_step_out_of_a_room_is_to_the_square_before_its_door():
    assert Evening({RED: "kitchen"}).roll(2).destinations() == {"D8", "F8", "E9"}


def test_no_square_is_used_twice_not_even_the_first():
    assert "Q12" not in Evening({RED: "Q12"}).roll(4).destinations()
    assert Evening({RED: "J1"}, seats=(1, 2, 4)).roll(3).destinations() == {"H2"}


def test_pawns_block_the_way_whether_played_or_not():
    for other in (YELLOW, BLUE):
        assert Evening({other: "H23"}).roll(3).destinations() == {"I23"}
        assert "lounge" not in Evening({RED: "H19", other: "G19"}).roll(12).destinations()


def test_no_return_to_the_room_just_left_by_any_door():
    assert "hall" not in Evening({RED: "hall"}).roll(3).destinations()


def test_a_square_that_only_touches_a_room_is_no_door():
    assert "lounge" not in Evening({RED: "H22"}).roll(2).destinations()


def test_a_room_holds_any_number_of_pawns():
    crowd = dict.fromkeys(range(2, 7), "lounge")
    assert "lounge" in Evening({RED: "G19", **crowd}).roll(2).destinations()


def test_a_pawn_in_a_dead_end_goes_as_far_as_it_can():
    assert Evening({YELLOW: "H22", WHITE: "I22"}).roll(12).destinations() == {"H23", "I24"}


def test_a_room_in_reach_rules_out_a_short_move():
    table = Evening({RED: "E8", YELLOW: "F8", WHITE: "E9", GREEN: "C8", BLUE: "D9"})
    assert table.roll(6).destinations() == {"kitchen"}


def every_path(origin, roll, blocked):
    """The rulings, taken literally: walk each path on the plan, and note where it ends."""
    rooms, ends = set(), {}

    def walk(path):
        ends.setdefault(len(path), set()).add(path[-1])
        if len(path) == roll:
            return
        rooms.update(doors.get(path[-1], ()))
        for cell in beside(path[-1]):
            if cell not in path:
                walk([*path, cell])

    def beside(cell):
        x, y = cell
        return [c for c in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if c in free]

    def cell_of(square):
        return ord(square[0]) - ord("A"), int(square[1:]) - 1

    plan = {(x, y): mark for y, row in enumerate(board.PLAN) for x, mark in enumerate(row)}
    free = {cell for cell, mark in plan.items() if mark in ".123456"} - set(map(cell_of, blocked))
    doors = {cell_of(door.square): [door.room] for door in board.DOORS}
    if origin in ROOMS:
        firsts = [cell for cell in doors if doors[cell] == [origin] and cell in free]
    else:
        free.remove(cell_of(origin))
        rooms.update(doors.get(cell_of(origin), ()))
        firsts = beside(cell_of(origin))
    for first in firsts:
        walk([first])
    rooms.discard(origin)
    length = roll if rooms else max(ends, default=0)
    return rooms | {f"{chr(ord('A') + x)}{y + 1}" for x, y in ends.get(length, ())}


def test_moves_agree_with_a_walk_of_every_path():
    rng = Random(1)
    for _ in range(600):
        origin = rng.choice(ROOMS if rng.random() < 0.3 else list(board.SQUARES))
        near = {origin}
        for _ in range(rng.choice((2, 3, 8))):
            near |= {square for place in near for square in board.STEPS[place]}
        others = sorted(near - {origin})
        blocked = frozenset(rng.sample(others, min(len(others), rng.randint(0, 5))))
        roll = rng.randint(2, 12)

        expected = every_path(origin, roll, blocked)
        assert sorted(reach(origin, roll, blocked).places) == sorted(expected), (origin, roll)
        assert can_step(origin, blocked) == bool(expected)
