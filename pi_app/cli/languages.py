"""`parlour languages`: lists the languages, or checks the files and screens of one."""

import argparse
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pi_app.display import can_draw, render, render_parts, text_width
from pi_app.display.dialogues import required_phrases
from pi_app.errors import ParlourError
from pi_app.prompts import Page, Prompt
from pi_app.text import Name, Text
from pi_app.words import LANGUAGES, Words
from pi_app.words.checks import check_files, completeness, plural_examples, widest_sentences
from pi_app.words.codes import standard_code
from pi_app.words.files import FOLDER_VARIABLE, outside_folder

FOUND_FAULTS = 1
_SCREENS_ON_A_SHEET = 40
_MOST_CUT_SCREENS_LISTED = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "code", nargs="?", metavar="CODE", help="the language to check, such as fr or pt-BR"
    )
    parser.add_argument(
        "--pictures",
        type=Path,
        metavar="DIR",
        help="write its screens there as PNG sheets; with no CODE, those of every language",
    )
    parser.add_argument(
        "--files-only", action="store_true", help="check its files, and draw no screens"
    )


def run(args: argparse.Namespace) -> int:
    if (outside := outside_folder()) and not outside.is_dir():
        raise ParlourError(f"{FOLDER_VARIABLE} is {outside}, which is not a folder")
    if args.code is None:
        if args.files_only:
            raise ParlourError("name the language to check, as in: parlour languages fr")
        for code in LANGUAGES:
            print(_summary(code))
        if args.pictures and _report_screens(list(LANGUAGES), args.pictures):
            return FOUND_FAULTS
        return 0
    if args.pictures and args.files_only:
        raise ParlourError("--pictures needs the screens, which --files-only leaves out")
    language = standard_code(args.code)
    if language is None or language not in LANGUAGES:
        raise ParlourError(
            f"no language {args.code!r}; there are files for {', '.join(LANGUAGES)}."
            " A new one starts with a file such as language/pl.toml,"
            f" under pi_app/words or ${FOLDER_VARIABLE}"
        )
    print(_summary(language))
    faults = _report_files(language)
    if not args.files_only:
        faults += _report_screens([language], args.pictures)
    print(f"\nFound {faults} fault{'s' * (faults != 1)}." if faults else "\nFound no faults.")
    return FOUND_FAULTS if faults else 0


def _summary(language: str) -> str:
    done, total = completeness(language)
    return f"{language:<7} {LANGUAGES[language]:<16} {100 * done // total:3}%  {done} of {total}"


def _report_files(language: str) -> int:
    """Prints what is missing or wrong in the files, and returns the number of faults."""
    forms = plural_examples(language).items()
    print("Plural forms:", "; ".join(f"{f} ({', '.join(map(str, some))})" for f, some in forms))
    report = check_files(language, can_draw)
    if report.missing:
        print("\nSaid in English:")
    for topic, keys in report.missing.items():
        _print_wrapped(f"  {topic} ({len(keys)}): {', '.join(keys)}")
    if report.faults:
        print("\nFaults in the files:", *report.faults, sep="\n  ")
    return len(report.faults)


def _report_screens(languages: Sequence[str], pictures: Path | None) -> int:
    """Prints the screens that do not fit, and returns their number."""
    from pi_app.cli.sample_screens import sample_prompts

    print("\nPlaying the games and opening the menus...", flush=True)
    prompts = list(sample_prompts())
    return sum(_report_language(language, prompts, pictures) for language in languages)


def _report_language(language: str, prompts: Sequence[Prompt], pictures: Path | None) -> int:
    from pi_app.cli.sample_screens import check_screens

    report = check_screens(language, prompts)
    by_topic = Counter(key.partition(".")[0] for key in report.keys).most_common()
    counts = ", ".join(f"{topic} {count}" for topic, count in by_topic)
    print(f"Drew {report.drawn:,} screens, with {len(report.keys)} sentences: {counts}.")
    print(f"Drew each in large text too, where the longest takes {report.most_parts} parts.")
    cut = list(report.cut.values())
    for page in cut[:_MOST_CUT_SCREENS_LISTED]:
        print(_describe(page))
    if len(cut) > _MOST_CUT_SCREENS_LISTED:
        print(f"\n{len(cut) - _MOST_CUT_SCREENS_LISTED} more screens do not fit.")
    if wide := [key for key in widest_sentences(language, text_width) if key not in report.keys]:
        print("\nNot drawn here, and notably longer than in the other languages, so worth a look:")
        _print_wrapped(f"  {', '.join(wide)}")
    if pictures:
        whole = [page for keys, page in report.examples.items() if keys not in report.cut]
        _write_sheets([*cut, *whole], pictures, language)
        _write_sheets([replace(page, large=True) for page in whole], pictures, f"{language}-large")
    return len(cut)


def _print_wrapped(line: str) -> None:
    print(textwrap.fill(line, 100, subsequent_indent="    "))


def _describe(page: Page) -> str:
    words = Words(page.language)
    lines = [f"\nThe screen {page.prompt.id!r} does not fit{' in large text' * page.large}:"]
    for phrase in required_phrases(page):
        key = f"{phrase.key}: " if isinstance(phrase, Text | Name) else ""
        lines.append(f"  {key}{words.say(phrase, short=True)}".replace("\n", " "))
    return "\n".join([*lines, *(f"    | {line}" for line in render(page).text)])


def _write_sheets(pages: Sequence[Page], folder: Path, stem: str) -> None:
    from pi_app.display.contact_sheet import write_contact_sheet

    pages = list({render_parts(page): page for page in pages}.values())  # no picture twice
    starts = range(0, len(pages), _SCREENS_ON_A_SHEET)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, start in enumerate(starts, 1):
            sheet = pages[start : start + _SCREENS_ON_A_SHEET]
            write_contact_sheet(sheet, folder / f"{stem}-{number:02}.png", scale=2)
    except OSError as error:
        raise ParlourError(f"{folder}: cannot write pictures there: {error.strerror}") from None
    print(f"\nWrote {len(pages)} screens on {len(starts)} sheets to {folder}, any cut ones first.")
