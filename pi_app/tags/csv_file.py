"""This writes the tags as CSV that survives a spreadsheet, and reads it however it was saved."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.store.tags import spell
from pi_app.system.textfile import read_text
from pi_app.tags import ids
from pi_app.tags.matching import printed_number
from pi_app.tags.things import all_things, in_order
from pi_app.words import Words

MAX_BYTES = 128 * 1024
MAX_FAULTS = 10
_TAG_HEADINGS = {"tag", "tagid", "id", "uid"}
_THING_HEADINGS = {"thing", "thingid"}
# After a separator too: a spreadsheet set to semicolons splits a cell that we did not.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_ENTRY = re.compile(r"\b[a-z]{3,20}\.[a-z]{3,20}\.[a-z]", re.IGNORECASE)
_ID_LIKE = re.compile(r"(?:id )?(?:[0-9A-F]{2}[ :-]?){4,10}", re.IGNORECASE)

Row = tuple[int, list[str]]


def write_csv(tags: Mapping[str, str], words: Words) -> str:
    """Returns the tags as CSV, with each thing's name beside it."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(("tag", "thing", "name"))
    for tag, id in in_order(tags):
        name = words.say(thing.name) if (thing := all_things().get(id)) else ""
        writer.writerow((spell(tag), id, _FORMULA.sub(r"\1'", name)))
    return out.getvalue()


def read_csv(path: Path, reader: str = "none") -> dict[str, str]:
    """Returns the thing of each tag in the file, or raises an error that names the bad rows."""
    rows, tag_at, thing_at, width = _table(read_text(path, max_bytes=MAX_BYTES), path)
    tags: dict[str, str] = {}
    first: dict[str, int] = {}
    by_number: dict[str, str] = {}
    counts = Counter[str]()
    faults: list[str] = []
    for number, cells in rows:
        if len(faults) == MAX_FAULTS:
            faults.append("The rows after that were not checked.")
            break
        cells += [""] * (width - len(cells))  # a short row
        try:
            if any(_ENTRY.search(cell.partition("\n")[2]) for cell in cells):
                raise ParlourError("a quotation mark is not closed, and takes in the next rows")
            if not cells[tag_at] or not cells[thing_at]:
                raise ParlourError(f"the {'thing' if cells[tag_at] else 'tag'} is missing")
            tag = ids.parse(cells[tag_at], reader)
            thing = all_things()[find_thing(cells[thing_at])]
            if any(cells[width:]):
                raise ParlourError(f"it has more cells than the {width} of the first row")
            if ids.is_phantom(tag):
                raise ParlourError(f"{tag} is no real tag, but what a reader makes of noise")
            if tag in first:
                raise ParlourError(f"tag {tag} is on row {first[tag]} already")
            printed = printed_number(tag)
            if same := by_number.get(tag) or (printed if printed in first else ""):
                raise ParlourError(
                    f"tag {tag} is on row {first[same]} already, as {same}: one is the other's "
                    "printed number"
                )
            first[tag], tags[tag], by_number[printed] = number, thing.id, tag
            counts[thing.id] += 1
            if counts[thing.id] > thing.copies:
                others = ", ".join(str(first[t]) for t in tags if tags[t] == thing.id and t != tag)
                raise ParlourError(
                    f"{thing.id} has room for {thing.copies}, and is on row {others} already"
                )
        except ParlourError as error:
            faults.append(f"{path}, row {number}: {error}")
    if faults:
        raise ParlourError("\n".join([*faults, "Nothing was imported."]))
    return tags


def find_thing(text: str) -> str:
    """Returns the id of the thing that the text names, or raises an error with the nearest."""
    if (id := _plain(text)) in all_things():
        return id
    by_name = [known for known in all_things() if known.endswith(f".{id}")]
    nearest = by_name or get_close_matches(id[:60], all_things(), n=1, cutoff=0)
    raise ParlourError(f"unknown thing {ids.quote(text)}; the nearest is {' or '.join(nearest)}")


def _plain(cell: str) -> str:
    return cell.strip("' ").lower()


def _table(text: str, path: Path) -> tuple[list[Row], int, int, int]:
    """Returns the rows of data, the columns of the tag and the thing, and the number of columns."""
    splits = [_split(text, delimiter) for delimiter in ",;\t|"]
    for rows in splits:
        for index, (_, cells) in enumerate(rows):
            if columns := _headings(cells):
                # Sorting a sheet can leave its headings among the rows.
                above = [row for row in rows[:index] if _columns(row[1])]
                below = [row for row in rows[index + 1 :] if row[1] != cells]
                return above + below, *columns, len(cells)
    for rows in splits:
        for index, (_, cells) in enumerate(rows):
            if columns := _columns(cells):
                # Above it are titles, but a row with any part of an entry is a bad entry.
                above = [row for row in rows[:index] if any(map(_is_data, row[1]))]
                return above + rows[index:], *columns, len(cells)
    raise ParlourError(
        f"{path}: no list of tags was found. It needs the columns `tag` and `thing`, with rows "
        f"such as 3C:00:CE:75:4C,{next(iter(all_things()), 'GAME.card.NAME')}"
    )


def _split(text: str, delimiter: str) -> list[Row]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    found: list[Row] = []
    for number, row in enumerate(rows, 1):
        cells = [cell.replace("\u200b", "").strip() for cell in row]
        if any(cells) and not cells[0].startswith("```"):  # as pasted from a page
            found.append((number, cells))
    return found


def _headings(cells: list[str]) -> tuple[int, int] | None:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    tag = min(
        (n for n, name in enumerate(names) if name in _TAG_HEADINGS),
        key=lambda n: names[n] == "id",
        default=None,
    )
    thing = next((n for n, name in enumerate(names) if name in _THING_HEADINGS), None)
    return None if tag is None or thing is None else (tag, thing)


def _columns(cells: list[str]) -> tuple[int, int] | None:
    """Returns the columns of the tag and the thing, if this row holds a thing and something
    else."""
    thing = next((n for n, cell in enumerate(cells) if _plain(cell) in all_things()), None)
    others = [n for n, cell in enumerate(cells) if cell and n != thing]
    if thing is None or not others:
        return None
    return max(others, key=lambda n: _is_data(cells[n])), thing


def _is_data(cell: str) -> bool:
    return bool(_ENTRY.match(_plain(cell)) or _ID_LIKE.fullmatch(cell))
