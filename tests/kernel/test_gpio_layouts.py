"""The edge watcher's numbers and layouts, against the C compiler's reading of linux/gpio.h."""

import subprocess
import sys

import pytest

from tests.support.tools import require

PROGRAM = r"""
#include <linux/gpio.h>
#include <stdio.h>
#define SHOW(x) for (unsigned n = 0; n < sizeof x; n++) printf("%02x", ((__u8 *)&x)[n]); puts("")
struct gpio_v2_line_request request = {
    .offsets = {17}, .consumer = "parlour", .num_lines = 1, .fd = 9,
    .config.flags = GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_BIAS_PULL_UP |
                    GPIO_V2_LINE_FLAG_EDGE_RISING | GPIO_V2_LINE_FLAG_EDGE_FALLING};
struct gpio_v2_line_values values = {.mask = 1};
struct gpio_v2_line_event event = {.timestamp_ns = 5, .id = GPIO_V2_LINE_EVENT_RISING_EDGE};
int main(void) {
    SHOW(request); SHOW(values); SHOW(event);
    printf("%lu %lu\n", GPIO_V2_GET_LINE_IOCTL, GPIO_V2_LINE_GET_VALUES_IOCTL);
}
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the header is Linux's")
def test_they_are_the_kernel_s(tmp_path):
    from pi_app.devices.drivers import gpio_edges as ours

    build = [require("gcc"), "-x", "c", "-", "-o", tmp_path / "layouts"]
    subprocess.run(build, input=PROGRAM, text=True, check=True)
    flags = ours.INPUT | ours.PULL_UP | ours.RISING | ours.FALLING
    assert subprocess.check_output([tmp_path / "layouts"], text=True).split() == [
        ours.REQUEST.pack(17, b"parlour", flags, 1, 9).hex(),
        ours.VALUES.pack(0, 1).hex(),
        ours.EVENT.pack(5, ours.ROSE).hex(),
        str(ours.GET_LINE),
        str(ours.GET_VALUES),
    ]
