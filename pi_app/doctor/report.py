"""This prints the doctor's checks, for a person or as JSON."""

import json
import re
import shutil
import sys
import textwrap
from dataclasses import asdict

from pi_app.doctor.findings import Check, CheckStatus

_INDENT = 24
_COMMAND = re.compile(r"`[^`]*`")


class Report:
    """This prints a line for each check as it is made, with any fix under it."""

    def __init__(self) -> None:
        self.checks: list[Check] = []
        self._width = min(max(shutil.get_terminal_size((100, 24)).columns, 60), 100)

    def heading(self, text: str) -> None:
        print(f"\n{text}" if self.checks else text, flush=True)

    def add(self, *checks: Check) -> None:
        for check in checks:
            self.checks.append(check)
            self._print(f"  {check.status:<6}{check.topic}", check.found)
            if check.fix:
                self._print(
                    "", f"Fix: {check.fix}" if check.status is CheckStatus.FAIL else check.fix
                )

    def ask(self, text: str) -> None:
        self._print("  ...", text)

    def finish(self) -> int:
        """Prints the summary, and returns the exit code."""
        failed = sum(check.status is CheckStatus.FAIL for check in self.checks)
        notes = sum(check.status is CheckStatus.NOTE for check in self.checks)
        if failed:
            print(f"\n{failed} of {len(self.checks)} checks failed.")
        else:
            print("\nNo check failed, but see the notes." if notes else "\nAll is well.")
        return 1 if failed else 0

    def _print(self, head: str, text: str) -> None:
        # A command stays on one line, so that it can be copied.
        lines = textwrap.wrap(
            _COMMAND.sub(lambda command: command[0].replace(" ", "\0"), text),
            self._width,
            initial_indent=f"{head} ".ljust(_INDENT),
            subsequent_indent=" " * _INDENT,
            break_long_words=False,
            break_on_hyphens=False,
        )
        print("\n".join(lines).replace("\0", " "), flush=True)


class JsonReport(Report):
    """This prints one JSON object at the end. Questions for the operator go to standard error."""

    def heading(self, text: str) -> None:
        """Prints nothing, since the JSON has no headings."""

    def add(self, *checks: Check) -> None:
        """Keeps the checks for `finish`."""
        self.checks += checks

    def ask(self, text: str) -> None:
        """Prints a question on standard error."""
        print(text, file=sys.stderr, flush=True)

    def finish(self) -> int:
        """Prints every check, and returns the exit code."""
        ok = all(check.status is not CheckStatus.FAIL for check in self.checks)
        checks = [asdict(check) | {"status": check.status.lower()} for check in self.checks]
        print(json.dumps({"ok": ok, "checks": checks}))
        return 0 if ok else 1
