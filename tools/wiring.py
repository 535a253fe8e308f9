"""Writes every wiring picture and table from the pin map and the kits: `python -m tools.wiring`.

Drawing needs WireViz and graphviz. Checking needs neither, since each drawing carries a digest of
its source and of itself.
"""

import argparse
import re
import shutil
import sys
from hashlib import sha256
from pathlib import Path

from pi_app.config.settings import Settings
from tools import wiring_drawings as drawings
from tools import wiring_table_drawings as table
from tools import wiring_usb_pod as usb_pod
from tools.wiring_build_drawings import laptop, picture
from tools.wiring_builds import BUILDS, section
from tools.wiring_harness import sources
from tools.wiring_pins import pinout

HARDWARE = Path(__file__).resolve().parent.parent / "hardware"
GUIDE = HARDWARE.parent / "docs/build"


def written(settings: Settings) -> dict[str, str]:
    """Every file but WireViz's own drawings."""
    files = {f"wiring/{name}.yml": text for name, text in sources(settings).items()}
    for draw in (drawings.header, drawings.circuits, table.plan, table.section):
        files[f"wiring/{draw.__name__}.svg"] = draw(settings)
    return files | {"pinout.md": pinout(settings)}


def build_files(guide: Path = GUIDE) -> dict[Path, str]:
    """Returns the small builds' pictures, and their pages with each marked section filled in."""
    files = {HARDWARE / "builds/laptop.svg": laptop()}
    drawn = [(name, b.page, picture(b), section(name, b)) for name, b in BUILDS.items()]
    drawn.append(("usb-pod", "usb-pods", usb_pod.picture(), usb_pod.section()))
    for name, title, svg, text in drawn:
        files[HARDWARE / f"builds/{name}.svg"] = svg
        page, mark = guide / f"{title}.md", f"<!-- tools.wiring: {name} -->\n"
        before, found, rest = (files.get(page) or page.read_text("utf-8")).partition(mark)
        if not found:
            raise ValueError(f"{page.name} has no line {mark.strip()}")
        files[page] = f"{before}{mark}{text}\n\n{rest[rest.index('<!-- end -->') :]}"
    return files


def stale_builds(guide: Path = GUIDE) -> list[str]:
    """Lists the small builds' pictures and pages that differ from what the kits give."""
    files = build_files(guide).items()
    return sorted(p.name for p, text in files if not p.exists() or p.read_text("utf-8") != text)


def stamped(svg: str, source: str) -> str:
    return f"{svg}<!-- digest {sha256((source + svg).encode()).hexdigest()} -->\n"


def stale(settings: Settings, folder: Path = HARDWARE) -> list[str]:
    def read(name: str) -> str:
        return (folder / name).read_text("utf-8") if (folder / name).exists() else ""

    wrong = [name for name, text in written(settings).items() if read(name) != text]
    for name, source in sources(settings).items():
        svg = read(f"wiring/{name}.svg")
        if svg != stamped(svg.rpartition("<!-- digest")[0], source):
            wrong.append(f"wiring/{name}.svg")
    return sorted(wrong)


def rendered(source: str) -> str:
    from wireviz.wireviz import parse  # type: ignore[import-untyped]

    graph = parse(source, return_types="harness", output_name="wiring").graph
    wires = '<table border="0" cellspacing="0" cellborder="0"'  # their labels touch unless padded
    graph.body = [line.replace(wires + ">", wires + ' cellpadding="6">') for line in graph.body]
    graph.attr(pad="0.2")
    svg = graph.pipe(format="svg").decode()
    return stamped(re.sub(r"<!--.*?-->\n?", "", svg, flags=re.S), source)


def main() -> int:
    parser = argparse.ArgumentParser(description="Draw the wiring from the pin map.")
    parser.add_argument("--check", action="store_true", help="only list what is out of date")
    settings = Settings()
    if parser.parse_args().check:
        wrong = stale(settings) + stale_builds()
        print("\n".join(f"{name} is out of date" for name in wrong) or "Up to date.")
        return 1 if wrong else 0
    if not shutil.which("dot"):
        sys.exit("Drawing needs graphviz: sudo apt install graphviz")
    try:
        files = {f"wiring/{name}.svg": rendered(text) for name, text in sources(settings).items()}
    except ModuleNotFoundError:
        sys.exit("Drawing needs WireViz: pip install wireviz")
    for name, text in (files | written(settings)).items():
        (HARDWARE / name).write_text(text, "utf-8")
    for path, text in build_files().items():
        path.write_text(text, "utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
