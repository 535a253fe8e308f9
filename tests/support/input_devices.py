"""Input devices as sysfs and /dev show them, under a folder of the test's own."""

import shutil

KEYBOARD_KEYS = "1000000000007 ff800000000007ff febeffdff3cfffff fffffffffffffffe"
MOUSE_KEYS = "1f0000 0 0 0 0"


def add_input_device(root, number, name, usb_id="413d:2107", keys=KEYBOARD_KEYS):
    vendor, product = usb_id.split(":")
    files = {"name": name, "capabilities/key": keys, "id/vendor": vendor, "id/product": product}
    for part, text in files.items():
        path = root / f"sys/class/input/event{number}/device" / part
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
    (root / "dev/input").mkdir(parents=True, exist_ok=True)
    (root / f"dev/input/event{number}").touch()


def remove_input_device(root, number):
    shutil.rmtree(root / f"sys/class/input/event{number}")
    (root / f"dev/input/event{number}").unlink()
