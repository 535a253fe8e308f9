"""Exact odds, against a SAT solver that finds only the yes/no facts. Needs the `test` extra.

Both start from the same `Evidence`, with the cache of counts off, and must agree on every fact.
"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from itertools import combinations
from random import Random
from statistics import median

from benchmarks.report import Row
from pi_app.games.cluedo.bots.novice import novice
from pi_app.games.cluedo.deduction import ENVELOPE, Clue, Evidence, count, evidence
from pi_app.games.cluedo.rules.cards import CARDS, KINDS
from pi_app.games.cluedo.rules.referee import RULES
from pi_app.games.cluedo.rules.state import State

GAMES = 12
REPEATS = 3
EARLY = 15
VARIABLE = {(card, h): 1 + 7 * n + h for n, card in enumerate(CARDS) for h in range(7)}
exact = count.__wrapped__


def play(seats: int, seed: int) -> list[State]:
    """A whole game of novices: the deal, and each position with one more answer or accusation."""
    rng = Random(seed)
    state, states = RULES.start(tuple(range(1, seats + 1)), {}), []
    while not (status := RULES.status(state)).over:
        seat = status.to_act
        action = novice(RULES.view(state, seat), rng) if seat else {"do": "deal"}
        state = RULES.apply(state, RULES.chance(state, action, rng))
        unanswered = action["do"] == "suggest" and state.public.suggestions[-1].shower is None
        if unanswered or action["do"] in ("deal", "show", "accuse"):
            states.append(state)
    return states[:-1]


def seen(state: State, game: int) -> Evidence:
    return evidence(RULES.view(state, 1 + game % len(state.public.seats)))


def prolonged(state: State, game: int, rng: Random) -> Evidence:
    """With ten times the suggestions. The extra ones are random, and nobody is seen to show."""
    known, seats, clues = seen(state, game), state.public.seats, []
    for turn in range(9 * len(state.public.suggestions)):
        at, trio = turn % len(seats), tuple(rng.choice(kind) for kind in KINDS)
        for seat in seats[at + 1 :] + seats[:at]:
            shows = any(card in state.hands[seat] for card in trio)
            clues.append(
                Clue(state.public.turn + turn, "showed" if shows else "passed", seat, trio)
            )
            if shows:
                break
    return replace(known, clues=(*known.clues, *clues))


def tangled(seats: int, seed: int) -> Iterator[Evidence]:
    """Harder than play: nobody ever passes or is seen to show, so no card is placed."""
    rng = Random(seed)
    state = RULES.start(tuple(range(1, seats + 1)), {})
    state = RULES.apply(state, RULES.chance(state, {"do": "deal"}, rng))
    known = seen(state, 0)
    while len(known.clues) < 20:
        seat, trio = rng.randint(2, seats), tuple(rng.choice(kind) for kind in KINDS)
        if set(trio) & set(state.hands[seat]) and not set(trio) & set(known.hand):
            clue = Clue(len(known.clues) + 1, "showed", seat, trio)
            yield (known := replace(known, clues=(*known.clues, clue)))


@cache
def dealing(
    seat: int, sizes: tuple[tuple[int, int], ...], hand: tuple[str, ...]
) -> list[list[int]]:
    """The rules of a deal, over the cards of the others. Built once, outside the timing."""
    from pysat.card import CardEnc, EncType

    cards = [card for card in CARDS if card not in hand]
    others = [(other, size) for other, size in sizes if other != seat]
    ones = [[VARIABLE[c, h] for h in (ENVELOPE, *dict(others))] for c in cards]
    ones += [[VARIABLE[c, ENVELOPE] for c in kind if c not in hand] for kind in KINDS]
    clauses = ones + [[-a, -b] for one in ones for a, b in combinations(one, 2)]
    top = len(VARIABLE)
    for other, size in others:
        row = [VARIABLE[card, other] for card in cards]
        # The sizes add up to the cards, so "at most" makes each exact, and it solves sooner.
        counter = CardEnc.atmost(row, size, top_id=top, encoding=EncType.seqcounter)
        clauses += counter.clauses
        top = counter.nv
    return clauses


def backbone(known: Evidence) -> set[int]:
    """The literals true in every deal. Each model found strikes out all that it refutes."""
    from pysat.solvers import Minisat22

    cards = [card for card in CARDS if card not in known.hand]
    holders = [ENVELOPE, *(seat for seat, _ in known.sizes if seat != known.seat)]
    with Minisat22(bootstrap_with=dealing(known.seat, known.sizes, known.hand)) as solver:
        facts = set()
        for clue in known.clues:
            named = [card for card in clue.cards if card not in known.hand]
            if clue.kind == "wrong":
                if len(named) == 3:
                    solver.add_clause([-VARIABLE[card, ENVELOPE] for card in named])
            elif clue.seat != known.seat and clue.kind == "passed":
                facts.update(-VARIABLE[card, clue.seat] for card in named)
            elif clue.seat != known.seat:
                solver.add_clause([VARIABLE[card, clue.seat] for card in named])
        for fact in facts:
            solver.add_clause([fact])
        assert solver.solve()
        model = solver.get_model()
        doubtful = {model[VARIABLE[card, h] - 1] for card in cards for h in holders} - facts
        while doubtful:
            literal = doubtful.pop()
            solver.set_phases([-other for other in doubtful])
            if solver.solve([-literal]):
                doubtful.intersection_update(solver.get_model()[: len(VARIABLE)])
            else:
                solver.add_clause([literal])
                facts.add(literal)
    return facts


def check(known: Evidence) -> None:
    counted = exact(known)
    assert backbone(known) == {
        VARIABLE[card, holder] * (1 if deals else -1)
        for card, row in counted.deals.items()
        for holder, deals in row.items()
        if deals in (0, counted.total) and card not in known.hand and holder != known.seat
    }


def cost(solve: Callable[[Evidence], object], known: Evidence) -> float:
    """The least milliseconds of CPU in a few runs."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        solve(known)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def peak(known: Evidence) -> float:
    tracemalloc.start()
    exact(known)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 2**20


def measure() -> Iterator[Row]:
    if not find_spec("pysat"):
        print("Not run: it needs python-sat. Install it with: pip install '.[test]'")
        return
    games = {seats: [play(seats, seed) for seed in range(GAMES)] for seats in range(3, 7)}
    states = [(state, n) for n, game in enumerate(games[6]) for state in game]
    six = [seen(*position) for position in states]
    assert len(six) >= 500
    for known in six:
        check(known)
    pairs = [(cost(exact, known), cost(backbone, known)) for known in six]
    ours, sat = map(median, zip(*pairs, strict=True))
    solver = "minisat22 finding the yes/no facts"
    yield Row(f"Exact odds, median of {len(six)} six-seat positions", ours, solver, sat, "ms", 1.0)

    early = [
        p for p, (s, _) in zip(pairs, states, strict=True) if len(s.public.suggestions) <= EARLY
    ]
    mine, theirs = map(median, zip(*early, strict=True))
    yield Row(f"The {len(early)} with at most {EARLY} suggestions", mine, solver, theirs, "ms")

    fewer = [seen(s, n) for seats in (3, 4, 5) for n, game in enumerate(games[seats]) for s in game]
    times = [pair[0] for pair in pairs] + [cost(exact, known) for known in fewer]
    among = f"of {len(times)} positions with three to six seats"
    yield Row(f"Slowest {among}", max(times), "the SAT median", sat, "ms", 50)
    yield Row(f"Most memory {among}", max(map(peak, six + fewer)), "the limit", 50, "MiB", 1.0)

    hard = [known for seats in games for seed in range(2) for known in tangled(seats, seed)]
    among = f"of {len(hard)} made-up positions with no passes"
    slowest = max(cost(exact, known) for known in hard)
    yield Row(f"Slowest {among}", slowest, "the SAT median", sat, "ms", 50)
    yield Row(f"Most memory {among}", max(map(peak, hard)), "the limit", 50, "MiB", 1.0)

    ends, rng = [(game[-1], n) for n, game in enumerate(games[6])], Random(0)
    usual = median(cost(exact, seen(*end)) for end in ends)
    longer = median(cost(exact, prolonged(*end, rng)) for end in ends)
    yield Row("Ten times a whole game's suggestions", longer, "that game's end", usual, "ms", 10)
