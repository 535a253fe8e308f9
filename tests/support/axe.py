"""Deque's axe-core, run on a page in Chromium. `.ci/run` installs it."""

import os
from pathlib import Path

from tests.support.tools import missing

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
AXE = CACHE / "parlour/axe/node_modules/axe-core/axe.min.js"
# Preloading would fetch the style sheets again, and the page would log what its policy refuses.
RUN = "axe.run(document, { resultTypes: ['violations'], preload: false })"


def assert_accessible(page):
    """Fails on a serious or critical fault in the page as it stands."""
    if not AXE.is_file():
        missing(f"{AXE} is missing: see .ci/run")
    if not page.evaluate("'axe' in window"):
        # A script element would be refused by the page's content security policy.
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')}\n}}")
    faults = [
        f"{fault['id']} at {node['target']}: {node['failureSummary']}"
        for fault in page.evaluate(f"{RUN}.then((result) => result.violations)")
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
    assert not faults, "\n".join(faults)
