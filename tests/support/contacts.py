"""What real switches and long cables do to a press."""

from pi_app.devices.drivers.debounce import Gesture

HOLD_SECONDS = 0.6
SPIKE = 0.001


def bounce(rng, time, down):
    """Up to 5 ms of chatter that ends at the new level."""
    edges = [(time, down)]
    for _ in range(rng.randrange(4)):
        for level in (not down, down):
            time += rng.uniform(0.00005, 0.0008)
            edges.append((time, level))
    return edges


def spikes(rng, start, end, down):
    edges, time = [], start
    while (time := time + rng.uniform(0.012, 0.15)) < end - 0.008:
        edges += [(time, not down), (time + SPIKE, down)]
    return edges


def noisy_presses(rng, count, start=0.0):
    """The (time, down) edges of some taps and holds, and the gestures that the player meant."""
    edges, meant, time = [], [], start
    for _ in range(count):
        held = rng.random() < 0.3
        meant += [Gesture.PRESS, Gesture.HOLD] if held else [Gesture.PRESS]
        pause = rng.choice([0.035, rng.uniform(0.035, 0.9)])
        length = rng.uniform(0.65, 1.4) if held else rng.choice([0.025, rng.uniform(0.025, 0.55)])
        edges += spikes(rng, time, time + pause, False)
        time += pause
        edges += bounce(rng, time, True) + spikes(rng, time, time + length, True)
        time += length
        edges += bounce(rng, time, False)
    return edges, meant
