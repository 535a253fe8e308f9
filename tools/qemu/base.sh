#!/bin/sh
# Builds the guest's base image into the folder $1: Debian with systemd and Python, and no Parlour.
# At boot it runs guest.sh from its second disk.
set -eu
cache=$1
# shellcheck disable=SC1091
suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" "Origin: Debian" | head -n 1)
[ -n "$mirror" ] || { echo "apt knows no Debian mirror: run apt-get update." >&2; exit 2; }

mkdir -p "$cache"
root=$(mktemp -d "$cache/root.XXXXXX")
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
# Only the full kernel has simulated Wi-Fi radios. Its drivers for real devices are left out.
unused=""
for folder in sound drivers/gpu drivers/media drivers/net/ethernet drivers/scsi drivers/infiniband; do
    unused="$unused
path-exclude=/lib/modules/*/kernel/$folder/*"
done
mmdebstrap --mode=root --variant=apt --skip=chroot/mount --dpkgopt="force-unsafe-io$unused" \
    --include=systemd-sysv,udev,dbus,kmod,linux-image-amd64,python3,python3-venv,python3-pip \
    --include=network-manager,wpasupplicant,dnsmasq-base,iw,wireless-regdb \
    "$suite" "$root" "deb $mirror $suite main"

echo guest >"$root/etc/hostname"
mkdir "$root/kit"
echo "/dev/vdb /kit ext4 ro 0 0" >"$root/etc/fstab"
cat >"$root/etc/systemd/system/proof.service" <<'UNIT'
[Unit]
RequiresMountsFor=/kit
[Service]
ExecStart=/bin/bash /kit/guest.sh
StandardOutput=tty
StandardError=tty
TTYPath=/dev/ttyS1
UNIT
ln -s ../proof.service "$root/etc/systemd/system/multi-user.target.wants/"
cp "$root"/boot/vmlinuz-* "$cache/kernel"
cp "$root"/boot/initrd.img-* "$cache/initrd"
mke2fs -q -F -t ext4 -d "$root" "$cache/base.new" 2G
mv "$cache/base.new" "$cache/base.img"
