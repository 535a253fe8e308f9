"""The presses of `presses.py` on six USB pods, while every screen redraws.

The table's CPU and the bytes are measured. The pod's time is worked out from those bytes, at the
rates below. Within a pod nothing overlaps, but each pod works beside the table and the others.
"""

from time import thread_time

from benchmarks.presses import SLOWER, SYNC, Timed, TimedEvening, luma_seconds
from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.virtual import usb_pod

USB_RATE = 100_000
"""Bytes a second through MicroPython's stdin on a Pico. An assumption, as are the next two."""
USB_DELAY = 0.001
"""Seconds for a message to cross USB, either way."""
FRAME_WORK = 0.0005
"""Seconds of the pod's own Python for each frame."""
I2C_HERTZ = 400_000
SPAN_EXTRA = 6
"""A span's I2C message has this many bytes more than its payload: address and commands."""

SETTINGS = """
[table]
kit = "usb-pods"
lessons = false
[screens]
controller = "sh1106"
public = true
[lights]
chip = "sk9822"
connection = "header"
"""


def frame_seconds(kind: int, size: int) -> float:
    """Returns how long a pod takes to read a frame and carry it out."""
    i2c = (size + SPAN_EXTRA) * 9 / I2C_HERTZ if kind == wire.SPAN else 0.0
    return (size + 8) / USB_RATE + FRAME_WORK + i2c


PAGE = frame_seconds(wire.SPAN, 130)


class UsbEvening(TimedEvening):
    SETTINGS = SETTINGS

    def press(self, seat, button, settle=True):
        before, share = self._pictures(), self._arrivals.random()
        edge_delay = PAGE * (1 - share * 8 % 1) + USB_DELAY  # it first finishes a page
        edge_delay += self._debounce(seat, button)
        self._stored = False
        cpu, batch = self._first_batch(seat)
        after = self._pictures()
        if after[seat] != before[seat]:
            assert self.emulation.frame(seat), "the screen holds no finished picture"
            spans = [len(payload) for kind, payload in batch if kind == wire.SPAN]
            assert spans, "the picture did not leave in the press's own step"
            took = USB_DELAY + sum(frame_seconds(wire.SPAN, size) for size in spans)
            # The new picture leaves only once the pod has answered for the one under way.
            busy = 8 * PAGE * (1 - share) + FRAME_WORK + USB_DELAY
            waited = max(edge_delay, busy - cpu - SYNC * self._stored)
            luma = self._luma_waits(seat, before, share) + luma_seconds(after[seat])
            self.timed.append(
                Timed(button, self._stored, cpu, took, waited, luma, after[seat], sum(spans), 1)
            )
        self._release(seat, button)

    def _first_batch(self, seat: int) -> tuple[float, list[tuple[int, bytes]]]:
        """Answers the press. Gives the scaled CPU up to the pod's picture, and its frames.

        The emulated pods' own work is taken out, but not pyserial's.
        """
        pod, hear = self.bench.usb.pods[seat], usb_pod.VirtualPod.hear
        theirs, batches = 0.0, []

        def noting(each, data):
            nonlocal theirs
            arrived = thread_time()
            if each is pod:
                batches.append((arrived - start - theirs, data))
            hear(each, data)
            theirs += thread_time() - arrived

        usb_pod.VirtualPod.hear = noting
        usb = self._service.devices.usb
        usb.pump = lambda now: False  # as on a real table, where its own thread reads the ports
        try:
            start = thread_time()
            self._service.step()
        finally:
            usb_pod.VirtualPod.hear = hear
            del usb.pump
        while self._pump():
            pass
        for cpu, data in batches:
            frames = wire.Parser(wire.MOST_FROM_TABLE).feed(data)
            if frames[0][0] == wire.SPAN:
                return cpu * SLOWER, frames
        return 0.0, []
