#!/bin/bash
# Runs the kiosk's script under real Cage and Chromium, in a Debian that has only the packages
# which install.sh asks for. Run it as root on Debian, with mmdebstrap, iproute2 and pip.
# That Debian is kept in $CACHE, and --prepare stops once it is there. With no screen here, Cage
# draws in memory.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
python=${PYTHON:-python3}
read -ra packages < <(sed -nE 's/^KIOSK_PACKAGES=\((.*)\)/\1/p' "$project/systemd/install.sh")
root=${CACHE:-$HOME/.cache/parlour-kiosk}/$(cksum <<<"${packages[*]}" | cut -d ' ' -f 1)

if [ ! -d "$root" ]; then
    # shellcheck disable=SC1091
    suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" "Origin: Debian" | sed -n 1p)
    rm -rf --one-file-system "$root.new"
    mkdir -p "$(dirname "$root")"
    mmdebstrap --mode=root --variant=apt --skip=chroot/mount --dpkgopt=force-unsafe-io \
        --include="python3-venv python3-pip ${packages[*]}" \
        "$suite" "$root.new" "deb $mirror $suite main"
    chroot "$root.new" useradd --create-home kiosk
    mv "$root.new" "$root"
fi
[ "${1:-}" != --prepare ] || exit 0

release=/opt/parlour/current
rm -rf "${root:?}$release" "$root/wheels" "$root/home/kiosk/run"
chroot "$root" python3 -m venv --without-pip "$release"
version=$(chroot "$root" python3 -c 'import sys; print(*sys.version_info[:2], sep=".")')
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$root/wheels" "$project"
"$python" -m pip install --quiet --no-compile --only-binary :all: --python-version "$version" \
    --target "$root$release/lib/python$version/site-packages" "$root"/wheels/*.whl
install -m 755 "$project/systemd/kiosk.sh" "$project/tools/kiosk/watch.py" "$root$release"
install -d "$root/etc/parlour"
install -d -m 1777 "$root/tmp/.X11-unix"
echo 'web.lan = true' >"$root/etc/parlour/parlour.toml"
# shellcheck disable=SC2016
echo 'export CHROMIUM_FLAGS="$CHROMIUM_FLAGS --remote-debugging-port=9222"' >"$root/etc/chromium.d/watch"

# Whatever this starts ends with it, since it has its own processes, mounts and network.
# Chromium's sandbox refuses a chroot.
# shellcheck disable=SC2016
timeout 300 unshare --mount --net --pid --fork --kill-child bash -euc '
    ip link set lo up
    mount --bind "$1" "$1"
    mount -t proc proc "$1/proc"
    mount -t tmpfs -o mode=755 tmpfs "$1/dev"
    install -d -m 1777 "$1/dev/shm"
    ln -s /proc/self/fd "$1/dev/fd"
    for device in null zero random urandom; do
        touch "$1/dev/$device"
        mount --bind "/dev/$device" "$1/dev/$device"
    done
    cd "$1"
    pivot_root . mnt
    umount --lazy mnt
    exec /usr/sbin/runuser -u kiosk -- env -i HOME=/home/kiosk PATH=/usr/bin \
        "$2/bin/python" "$2/watch.py"' - "$root" "$release"
echo "PASSED. The screen is in $root/home/kiosk/run/kiosk.png"
