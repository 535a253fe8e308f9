#!/usr/bin/env bash
# Checks the project on the Pi's processor, from a Debian PC: see docs/develop/emulation.md.
# Packages are unpacked into the cache folder, never installed, so it needs no root.
set -euo pipefail

repo=$(cd "$(dirname "$0")/.." && pwd)
python=$(command -v "${PYTHON:-python3}")
cache=$(realpath -m "${1:-${XDG_CACHE_HOME:-$HOME/.cache}/parlour-arm}")
root=$cache/root

say() { printf '== %s\n' "$*"; }
fail() {
    printf 'arm-test: %s\n' "$*" >&2
    exit 1
}

command -v apt-get >/dev/null || fail "this needs Debian's apt-get"
"$python" -c 'import numpy, pip, tomllib' 2>/dev/null ||
    fail "set PYTHON to a Python that has pip and this project installed"
rm -rf "$cache/run"
mkdir -p "$cache/run" "$cache/tmp"
export TMPDIR=$cache/tmp PIP_CACHE_DIR=$cache/pip PIP_DISABLE_PIP_VERSION_CHECK=1
export PYTHONPYCACHEPREFIX=$cache/bytecode STATE_DIRECTORY=$cache/run/state
unset PYTHONDONTWRITEBYTECODE
cd "$cache/run"

# requirements [EXTRA]: one a line, from pyproject.toml.
requirements() {
    "$python" - "$repo/pyproject.toml" "$@" <<'END'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
wanted = project["optional-dependencies"][sys.argv[2]] if sys.argv[2:] else project["dependencies"]
print(*wanted, sep="\n")
END
}

# pip_for VERSION COMMAND...: pip as on a Pi. It takes no tag that is not named, so all are,
# up to Bookworm's glibc.
pip_for() {
    local version=$1 minor tags=(--platform manylinux2014_aarch64)
    shift
    for minor in {36..17}; do tags+=(--platform "manylinux_2_${minor}_aarch64"); done
    "$python" -m pip "$@" --quiet --only-binary=:all: --python-version "$version" "${tags[@]}"
}

# unpack ARCHITECTURE FOLDER APT-ARGUMENTS...: with the machine's sources, but lists of our own.
unpack() {
    local state=$cache/apt-$1 folder=$2 deb
    [[ -e $state/done ]] && return
    mkdir -p "$state"/{lists,archives}/partial "$folder"
    : >"$state/status"
    # The machine's hooks are dropped: some of them clean its own package cache.
    printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/conf"
    local apt=(apt-get -qq -c "$state/conf" -o "APT::Architecture=$1" -o "APT::Architectures=$1"
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
        -o "Dir::Log=$state" -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
    shift 2
    "${apt[@]}" update || say "a package source did not answer: trying with the others"
    (cd "$state/archives" && "${apt[@]}" "$@")
    for deb in "$state"/archives/*.deb; do dpkg-deb -x "$deb" "$folder"; done
    touch "$state/done"
}

arm_python() {
    PYTHONPATH=$repo:$cache/run/site "$qemu" -L "$root" "$root/usr/bin/python3" -s "$@"
}
our_python() { PYTHONPATH=$repo "$python" "$@"; }

requirements >requirements.txt
for version in 3.11 3.13; do
    pip_for "$version" download --dest "$cache/wheels-$version" -r requirements.txt
    say "Python $version: every dependency has a wheel"
    for wanted in $(requirements pi); do
        if pip_for "$version" download --dest "$cache/wheels-$version" "$wanted" 2>pip.log; then
            echo "   $wanted: a wheel"
        elif grep -q "No matching distribution" pip.log; then
            echo "   $wanted: no wheel, so it comes from the OS or is compiled"
        else
            fail "$(cat pip.log)"
        fi
    done
done

say "Unpacking qemu and Debian's arm64 Python"
host=$(dpkg --print-architecture)
unpack "$host" "$cache/qemu" download qemu-user-static
qemu=$cache/qemu/usr/bin/qemu-aarch64-static
if [[ ! -x $qemu ]]; then # from Debian 13, that is a link to a program in qemu-user
    rm "$cache/apt-$host/done"
    unpack "$host" "$cache/qemu" download qemu-user
fi
unpack arm64 "$root" install --download-only --no-install-recommends --yes python3 libstdc++6
[[ -e $root/lib ]] || ln -s usr/lib "$root/lib"
version=$(arm_python -c 'import sys; print(*sys.version_info[:2], sep=".")')
pip_for "$version" install --no-index --find-links "$cache/wheels-$version" --no-compile \
    --root-user-action=ignore --no-warn-conflicts --target site -r requirements.txt

say "A game of each kind by buttons"
arm_python - <<'END'
import platform, random
from pathlib import Path
from tests.support.evening import Evening, replayed

assert platform.machine() == "aarch64", platform.machine()
for game, seats in ("Cluedo", (1, 2, 3)), ("Quintet", (1, 2)):
    with Evening(Path(game)) as table:
        table.start(game, *seats)
        presses = sum(table.play_like_novices(random.Random(1)).values())
        assert table.status.over, f"{game} did not end"
        replayed(table.record())
        print(f"   {game}: {presses} presses on aarch64 Python {platform.python_version()}")
END

say "The same seed on both processors"
bots=expert,expert,expert
for match in "cluedo $bots" "quintet $bots,$bots"; do
    read -r game levels <<<"$match"
    for side in our arm; do
        "${side}_python" -c 'import sys; from pi_app.cli import main; sys.exit(main())' \
            simulate "$game" --seed 1 --games 2 --bots "$levels" \
            --records "$side-$game" >/dev/null
    done
    records=("arm-$game"/*.jsonl)
    [[ -s ${records[0]} ]] || fail "$game left no record"
    diff -r "our-$game" "arm-$game" || fail "$game is played differently on ARM"
    echo "   $game: ${#records[@]} records, $(cat "${records[@]}" | wc -l) lines, identical"
done
say "Passed"
