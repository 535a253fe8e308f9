#!/bin/bash
# Proves the installer and the service in a QEMU guest with real systemd and no network.
# Run it as root on x86-64 Debian, with qemu-system-x86, mmdebstrap, e2fsprogs and python3-pip.
# The guest's base image and the dependencies' wheels are kept in $CACHE.
# The guest starts on the commit $RELEASED, and upgrades to this folder.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
cache=${CACHE:-$HOME/.cache/parlour-qemu}
python=${PYTHON:-python3}
work=$(mktemp -d)
guest=""
trap '[ -z "$guest" ] || kill "$guest" 2>/dev/null; rm -rf "$work"' EXIT

[ -f "$cache/base.img" ] || "$project/tools/qemu/base.sh" "$cache"

# The guest's Python is that of this machine's Debian release, whichever Python runs pip.
version=$(apt-cache policy python3 | sed -nE 's/.*Candidate: ([0-9]+\.[0-9]+).*/\1/p')

# pack SOURCE FOLDER: what the guest needs of one release, with wheels for all that it depends on.
pack() {
    mkdir -p "$2/wheels" "$cache/wheels"
    cp -R "$1"/{systemd,firmware,pi_app} "$1"/tools/qemu/{guest.sh,fingers.py} "$2"
    "$python" -m pip wheel --quiet --no-deps --wheel-dir "$2/wheels" "$1"
    "$python" -m pip download --quiet --only-binary :all: --python-version "$version" \
        --find-links "$cache/wheels" --dest "$2/wheels" "$2"/wheels/parlour_table-*.whl
    cp "$2"/wheels/* "$cache/wheels"
    rm "$cache"/wheels/parlour_table-*
}

mkdir "$work/released"
git -C "$project" archive "${RELEASED:-d66bb42}" | tar -x -C "$work/released"
pack "$project" "$work/kit"
pack "$work/released" "$work/kit/released"
# Unpacking the largest libraries takes the guest minutes at each install, so its Python has them.
"$python" -m pip install --quiet --no-index --find-links "$work/kit/wheels" --only-binary :all: \
    --python-version "$version" --target "$work/kit/libraries" numpy pillow babel reportlab
mke2fs -q -t ext4 -d "$work/kit" "$work/kit.img" 500M >/dev/null
cp --sparse=always "$cache/base.img" "$work/disk.img"

# boot LAST: prints the guest's report until its line LAST. Anything else is a failure.
boot() {
    : >"$work/report"
    timeout 1800 qemu-system-x86_64 -accel "${ACCEL:-tcg}" -cpu Nehalem -m 1024 -nic none \
        -display none -no-reboot -kernel "$cache/kernel" -initrd "$cache/initrd" \
        -append "root=/dev/vda rw console=ttyS0 quiet panic=1 mitigations=off" \
        -drive "file=$work/disk.img,format=raw,if=virtio" \
        -drive "file=$work/kit.img,format=raw,if=virtio,readonly=on" \
        -serial "file:$cache/console.log" -serial "file:$work/report" -serial null &
    guest=$!
    while IFS= read -r line; do
        line=${line%$'\r'}
        echo "$line"
        [[ $line != *FAILED* ]] || exit 1
        [[ $line != *"$1" ]] || return 0
    done < <(tail -n +1 --pid "$guest" -f "$work/report")
    echo "FAILED: the guest stopped early. See $cache/console.log." >&2
    exit 1
}

boot "pull the plug"
kill "$guest" # QEMU ends at once, and the guest's unwritten pages with it
wait "$guest" || true
boot "powering off from the menu"
wait "$guest"
grep -q "reboot: Power down" "$cache/console.log" || { echo "FAILED: no power-off"; exit 1; }
echo "ok: the guest powered off"
boot "all done"
wait "$guest"
guest=""
echo "PASSED"
