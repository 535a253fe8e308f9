"""`parlour tags` enrols, lists, exports, imports and forgets tags."""

import argparse
import io
import sys
from collections.abc import Mapping
from pathlib import Path

from pi_app.cli.options import add_config_option, settings_from
from pi_app.config.settings import Settings
from pi_app.errors import ParlourError
from pi_app.store.tags import TagFile
from pi_app.system.paths import state_dir_to_read
from pi_app.tags import ids
from pi_app.tags.csv_file import find_thing, read_csv, write_csv
from pi_app.tags.matching import as_enrolled, unreadable
from pi_app.tags.things import all_things, groups, merged, progress, tags_of
from pi_app.words import Words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")

    def action(name: str, job: str, *aliases: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, aliases=aliases, help=job, description=job)
        _add_path_options(added)
        for option in added._actions:  # or an option given before the action would be lost
            option.default = argparse.SUPPRESS
        added.set_defaults(act=ACTIONS[name])
        return added

    _add_path_options(parser)
    parser.set_defaults(act=_list)
    action("list", "list every thing and its tags (the default)")
    action("enrol", "tap each thing's tag in turn", "enroll")
    action("export", "print the tags as CSV")
    take = action("import", "add the tags of a CSV file to those enrolled")
    take.add_argument("file", type=Path, metavar="FILE")
    take.add_argument("--replace", action="store_true", help="make the file the whole list")
    take.add_argument("--yes", action="store_true", help="move or drop enrolled tags unasked")
    forget = action("forget", "forget tags")
    forget.add_argument(
        "what", nargs="*", metavar="WHAT", help="a tag's id, a thing, or a kind such as GAME.card"
    )
    forget.add_argument("--all", action="store_true", help="forget every tag")
    forget.add_argument("--yes", action="store_true", help="do not ask first")


def _add_path_options(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where the tags are kept")


def run(args: argparse.Namespace) -> int:
    args.act(args, TagFile(args.state_dir or state_dir_to_read()), settings_from(args))
    return 0


def _words(settings: Settings) -> Words:
    return Words(settings.table.language, settings.names)


def _list(args: argparse.Namespace, tag_file: TagFile, settings: Settings) -> None:
    tags, words = tag_file.read(), _words(settings)
    wide = max(map(len, all_things()))
    for group, things in groups().items():
        print("{}: {} of {} tags".format(words.say(group), *progress(things, tags)))
        names = [words.say(thing.name) for thing in things]
        for thing, name in zip(things, names, strict=True):
            its = " ".join(sorted(tags_of(thing, tags))) or "-"
            print(f"  {thing.id:{wide}}  {name:{max(map(len, names))}}  {its}")
    for tag, id in tags.items():
        if id not in all_things():
            print(f"Of no game here: {id}  {tag}")
    if not tags:
        print(f"No tags are enrolled in {tag_file.path.parent}. Begin with `parlour tags enrol`.")


def _enrol(args: argparse.Namespace, tag_file: TagFile, settings: Settings) -> None:
    if settings.reader.kind == "none":
        raise ParlourError(
            "No card reader is set. In the settings file, set `kind` under [reader] to rdm6300, "
            "pn532, rc522, keyboard, lines, bridge or pod; `parlour doctor` says which it seems "
            "to be."
        )
    if sys.platform == "win32":
        raise ParlourError("A reader cannot be used on Windows. Try `parlour tags import`.")
    from pi_app.devices.hardware import open_hardware
    from pi_app.tags.terminal import enrol

    with open_hardware(settings, "reader") as wires:
        enrol(tag_file, settings, wires)


def _export(args: argparse.Namespace, tag_file: TagFile, settings: Settings) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(write_csv(tag_file.read(), _words(settings)))


def _import(args: argparse.Namespace, tag_file: TagFile, settings: Settings) -> None:
    given = read_csv(args.file, settings.reader.kind)
    for warning in unreadable(given, settings.reader.kind):
        print(f"parlour: warning: {warning}", file=sys.stderr)
    old, save = tag_file.edit()
    if not args.replace:
        given = as_enrolled(given, old)
    new = given if args.replace else merged(old, given)
    if changes := _changes(old, new):
        _confirm(args, f"{args.file} would change tags that are enrolled:", *changes)
    save(new)
    how = "Replaced the list" if args.replace else "Merged with the list"
    added, dropped = len(new.keys() - old.keys()), len(old.keys() - new.keys())
    moved = len(changes) - dropped
    print(f"{how}: {added} added, {moved} moved, {dropped} forgotten, {len(new)} enrolled now.")


def _changes(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [
        f"  {tag} moves from {id} to {new[tag]}" if tag in new else f"  {tag} of {id} is forgotten"
        for tag, id in old.items()
        if new.get(tag) != id
    ]


def _confirm(args: argparse.Namespace, *lines: str) -> None:
    if args.yes:
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise ParlourError("\n".join([*lines, "Nothing was changed. Add --yes to go ahead."]))
    print(*lines, "Go ahead? [y/N] ", sep="\n", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise ParlourError("Nothing was changed.")


def _forget(args: argparse.Namespace, tag_file: TagFile, settings: Settings) -> None:
    if args.all == bool(args.what):
        raise ParlourError("Say what to forget: either tags and things, or --all.")
    old, save = tag_file.edit()
    gone = (
        set(old) if args.all else {tag for what in args.what for tag in _matching_tags(what, old)}
    )
    if args.all and old:
        _confirm(args, f"Every tag would be forgotten: {len(old)} in all.")
    new = {tag: id for tag, id in old.items() if tag not in gone}
    save(new)
    print(*_changes(old, new), f"{len(gone)} forgotten, {len(new)} enrolled now.", sep="\n")


def _matching_tags(what: str, tags: Mapping[str, str]) -> list[str]:
    start = f"{what.strip().lower()}."
    if found := [tag for tag, id in tags.items() if f"{id}.".startswith(start)]:
        return found
    if any(f"{id}.".startswith(start) for id in all_things()):
        raise ParlourError(f"{what} has no tag. Nothing was forgotten.")
    if not any(map(str.isdigit, what)) and ids.bare(what) not in tags:
        find_thing(what)  # which names the nearest
    [tag] = as_enrolled({ids.bare(what): ""}, tags)
    if tag not in tags:
        raise ParlourError(f"tag {ids.quote(what)} is not enrolled. Nothing was forgotten.")
    return [tag]


ACTIONS = {"list": _list, "enrol": _enrol, "export": _export, "import": _import, "forget": _forget}
