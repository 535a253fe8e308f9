#!/bin/bash
# Installs, upgrades or removes the Parlour service. docs/build/install.md is the manual.
#
# Each release gets a virtual environment of its own, and one link says which is in use. Nothing
# that runs is touched until the new one is whole, and a failure after that puts the old one back.
set -euo pipefail
umask 022

usage() {
    cat <<'TEXT'
Usage: sudo systemd/install.sh [OPTION]...
Installs Parlour as a service, or upgrades it. Games and settings are kept.

  --dry-run     say what would be done, and change nothing
  --hotspot     offer the Pi's own Wi-Fi to phones when it finds no network that it knows
  --kit NAME    set the table up for a kit of parts, such as breadboard, and ask nothing
  --kiosk       show the table full screen on a monitor or a TV, from boot
  --narrator    speak the story through a loudspeaker
  --phones      let phones on the home network take seats
  --touch       as --kiosk, for a touchscreen that people play on
  --uninstall   remove the program, the service, the kiosk and the boot settings
  --virtual     use emulated hardware, on any Debian machine; boot settings are left alone
  --wheels DIR  install from the wheels in this folder, with no network
TEXT
}

project=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
# For tests: files go under this folder, and its program `os` stands in for the system's commands.
root=${PARLOUR_TEST_ROOT:-}
home=$root/opt/parlour
units=$root/etc/systemd/system
settings=$root/etc/parlour/parlour.toml
games=$root/var/lib/parlour
launcher=$root/usr/local/bin/parlour
pointer_rule=$root/etc/udev/rules.d/70-parlour-kiosk.rules
pico_rule=$root/etc/udev/rules.d/70-parlour-picos.rules
boot=$root/boot/firmware
UNITS=(parlour.service parlour-poweroff.path parlour-poweroff.service)
KIOSK=parlour-kiosk.service
KIOSK_PACKAGES=(cage xwayland chromium fonts-liberation libpam-systemd)
HOTSPOT=parlour-hotspot.service
VIRTUAL=parlour.service.d/virtual.conf

dry="" virtual="" wheels="" kiosk="" hotspot="" kit="" asked=() job=install_parlour
model="" release="" previous="" switched="" was_running="" facts="" undo=""

refuse() { echo "install.sh: $*" >&2; exit 2; }
os() { if [ -n "$root" ]; then "$root/os" "$@"; else "$@"; fi; }
act() { if [ -n "$dry" ]; then echo "would run: ${*#os}"; else "$@"; fi; }
installed() { [ "$(os dpkg-query -W -f "\${db:Status-Status}" "$1" 2>/dev/null)" = installed ]; }

# put FILE TEXT: whole or not at all, even if the power fails.
put() {
    if [ -n "$dry" ]; then echo "would write: $1"; return; fi
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "$2" >"$1.new"
    sync "$1.new"
    mv "$1.new" "$1"
}

# configure JOB [OPTION]...: pi_app/setup/installer.py sees to the settings and the boot files.
# Its last line lists facts about the result, which `is` looks up.
configure() {
    local said
    said=$(python3 -I -S -B -c 'import sys; sys.path.insert(0, sys.argv[1])
from pi_app.setup.installer import main
sys.exit(main(sys.argv[2:]))' "$project" "$@" --root "${root:-/}" "${asked[@]}" && echo .) || exit
    sed '$d' <<<"${said%$'\n'.}"
    facts=$(tail -n 1 <<<"${said%$'\n'.}")
}
is() { [[ " $facts " == *" $1 "* ]]; }

check_machine() {
    [ -d "$root/run/systemd/system" ] || refuse "this machine is not running systemd."
    os /usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "Parlour needs Python 3.11 or later: use Raspberry Pi OS Bookworm or Trixie."
    [ -z "$wheels" ] || compgen -G "$wheels/parlour_table-*.whl" >/dev/null ||
        refuse "$wheels has no parlour_table wheel. Make them with: pip wheel -w DIR $project"
    [ -z "$hotspot" ] || os systemctl is-enabled --quiet NetworkManager.service ||
        refuse "the hotspot needs NetworkManager, as Raspberry Pi OS has had since Bookworm."
    configure check
    [ -z "$virtual" ] || return 0
    [ ! -r "$root/proc/device-tree/model" ] || model=$(tr -d '\0' <"$root/proc/device-tree/model")
    if [[ $model != "Raspberry Pi"* ]]; then
        model=""
        ! is pins || refuse "this is not a Raspberry Pi. Name a kit that needs no pins, as in" \
            "--kit usb-pods, or add --virtual to install on emulated hardware."
        return
    fi
    [[ -f $boot/config.txt && -f $boot/cmdline.txt ]] ||
        refuse "$boot needs config.txt and cmdline.txt. Is the boot partition mounted?"
}

add_packages() {
    local wanted=(python3-venv python3-pip) missing=() name
    if [ -n "$model" ]; then
        # The OS builds these for its own Python; pip would need a compiler.
        wanted+=(python3-lgpio python3-spidev)
        # rpi-lgpio and RPi.GPIO are both the module RPi.GPIO, and the second fails on a Pi 5.
        [[ $model =~ Pi\ (Compute\ Module\ )?5 ]] || installed python3-rpi-lgpio ||
            wanted+=(python3-rpi.gpio)
    fi
    [ -z "$kiosk" ] || wanted+=("${KIOSK_PACKAGES[@]}")
    [ -z "$hotspot" ] || wanted+=(dnsmasq-base)
    ! is narrator || wanted+=(espeak-ng alsa-utils)
    for name in "${wanted[@]}"; do installed "$name" || missing+=("$name"); done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}."
    [ -n "$wheels" ] || act os apt-get -q update
    act os env DEBIAN_FRONTEND=noninteractive apt-get -q -y -o DPkg::Lock::Timeout=300 \
        install --no-install-recommends "${missing[@]}"
}

build_release() {
    local source=("$project")
    [ -z "$wheels" ] || source=(--no-index --find-links "$wheels" parlour-table)
    echo "Building the new release. On a Pi Zero 2 W this takes some minutes."
    act mkdir -p "$home"
    release=$home/release-NEW
    [ -n "$dry" ] || release=$(mktemp -d "$home/release-XXXXXX")
    act chmod 755 "$release"
    # It sees the packages of the OS, pip among them, and its own come first.
    act os /usr/bin/python3 -m venv --without-pip --system-site-packages "$release"
    act os "$release/bin/python" -I -m pip install --quiet --no-cache-dir --prefer-binary \
        --disable-pip-version-check "${source[@]}"
    act os "$release/bin/python" -I -c 'import pi_app.cli.run, pi_app.app.runner, luma.oled.device'
}

# On a first install at a terminal, setup may write the settings. If it does not, nothing is lost.
offer_setup() {
    local answer
    [[ -t 0 && -t 1 && -z $kit$dry$virtual && ! -e $settings ]] || return 0
    read -r -p "Find the parts that are plugged in, with a few questions? [Y/n] " answer || return 0
    [[ ! $answer =~ ^[[:space:]]*[Nn] ]] || return 0
    if ! os "$release/bin/parlour" setup --config "$settings"; then
        echo "The install goes on, with the settings of the reference build."
        return
    fi
    configure check
    if is kiosk && [ -z "$kiosk" ]; then
        kiosk=yes
        add_packages
    fi
}

# A release keeps its own units, so that going back to it restores them too.
add_units() {
    local name
    for name in "${UNITS[@]}"; do put "$release/units/$name" "$(cat "$project/systemd/$name")"; done
    [ -z "$virtual" ] ||
        put "$release/units/$VIRTUAL" $'[Service]\nEnvironment=PARLOUR_OPTIONS=--virtual'
    if [ -n "$kiosk" ]; then
        put "$release/units/$KIOSK" "$(cat "$project/systemd/$KIOSK")"
        act install -m 755 "$project/systemd/kiosk.sh" "$release/kiosk.sh"
    fi
    if [ -n "$hotspot" ] || [ -e "$units/$HOTSPOT" ]; then
        put "$release/units/$HOTSPOT" "$(cat "$project/systemd/$HOTSPOT")"
        act install -m 755 "$project/systemd/hotspot.sh" "$release/hotspot.sh"
    fi
    act os sync --file-system "$release"
}

add_user() {
    local group
    for group in parlour gpio i2c spi dialout audio; do
        os getent group "$group" >/dev/null || act os groupadd --system "$group"
    done
    os getent passwd parlour >/dev/null || act os useradd --system --gid parlour \
        --home-dir /var/lib/parlour --no-create-home --shell /usr/sbin/nologin parlour
    act os install -d -m 755 -o parlour -g parlour "$games"
}

add_kiosk_user() {
    local group
    for group in parlour-kiosk audio video render; do
        os getent group "$group" >/dev/null || act os groupadd --system "$group"
    done
    os getent passwd parlour-kiosk >/dev/null || act os useradd --system --gid parlour-kiosk \
        --home-dir /var/lib/parlour-kiosk --no-create-home --shell /usr/sbin/nologin parlour-kiosk
}

add_pico_rule() {
    put "$pico_rule" "$(cat "$project/systemd/picos.rules")"
    act os udevadm control --reload || true
    act os udevadm trigger --subsystem-match=tty --sysname-match='ttyACM*' || true
}

start_kiosk() {
    put "$pointer_rule" "$(cat "$project/systemd/kiosk.rules")"
    act os udevadm control --reload || true
    act os udevadm trigger --subsystem-match=input || true
    act os systemctl enable --quiet "$KIOSK"
    # It takes the first console, which may be the one that this is running on.
    if ! is reboot && os systemctl is-active --quiet "$KIOSK"; then
        act os systemctl restart --no-block "$KIOSK"
    else
        echo "The kiosk starts at the next boot, or with: sudo systemctl start parlour-kiosk"
    fi
}

remove_kiosk() {
    [ ! -e "$units/$KIOSK" ] || act os systemctl disable --quiet --now "$KIOSK"
    act rm -rf "$units/$KIOSK" "$pointer_rule" "$root/var/lib/parlour-kiosk"
    if os getent passwd parlour-kiosk >/dev/null; then
        act os loginctl terminate-user parlour-kiosk 2>/dev/null || true
        # Its session may take a moment to close.
        act os userdel --force parlour-kiosk
    fi
    ! os getent group parlour-kiosk >/dev/null || act os groupdel parlour-kiosk
}

start_hotspot() {
    act os nmcli connection reload || true
    act os systemctl enable --quiet "$HOTSPOT"
    act os systemctl restart --no-block "$HOTSPOT"
}

remove_hotspot() {
    [ -e "$units/$HOTSPOT" ] || return 0
    act os systemctl disable --quiet --now "$HOTSPOT"
    act rm -f "$units/$HOTSPOT"
    # This ends the hotspot if it is up, and perhaps this login with it, so it comes last.
    act os nmcli connection reload || true
}

use_release() {
    act ln -sfn "$(basename "$1")" "$home/next"
    act mv -T "$home/next" "$home/current"
    act rm -f "$units/$VIRTUAL" "$units/$KIOSK" "$units/$HOTSPOT"
    act mkdir -p "$units" "$(dirname "$launcher")"
    act cp -R "$1/units/." "$units/"
    act ln -sfn /opt/parlour/current/bin/parlour "$launcher"
    act os systemctl daemon-reload
}

start() {
    act os systemctl reset-failed parlour.service 2>/dev/null || true
    act os systemctl restart parlour.service
}

undo_configure() {
    local file
    [[ -n $undo && -e $undo/new ]] || return 0
    while read -r file; do rm -f "$file"; done <"$undo/new"
    [ ! -d "$undo/old" ] || cp -R "$undo/old/." "${root:-/}"
}

go_back() {
    [ -n "$release" ] && [ -z "$dry" ] || return 0
    if [ -n "$switched" ]; then
        os journalctl --no-pager --output=cat --lines=15 --unit=parlour.service >&2 || true
        if [ -z "$previous" ]; then
            echo "Parlour is installed, but did not start. Run: parlour doctor" >&2
            rm -rf "$undo"
            return
        fi
        os systemctl stop parlour.service || true
    fi
    undo_configure || true
    if [ -n "$switched" ]; then
        use_release "$previous"
        [ -z "$was_running" ] || start || {
            echo "The release from before does not start either. If the new one has converted the"
            echo "stored games, they are safe, but only it can open them: mend the cause above,"
            echo "and run this again."
        } >&2
    fi
    rm -rf "$release"
    echo "The installation failed. ${previous:+The release from before is still in use.}" >&2
}

install_parlour() {
    local old
    check_machine
    [ ! -e "$home/current" ] || previous=$home/$(readlink "$home/current")
    ! os systemctl is-active --quiet parlour.service || was_running=yes
    [ ! -e "$units/$KIOSK" ] || kiosk=yes
    trap go_back EXIT
    add_packages
    build_release
    add_user
    offer_setup
    add_units
    [ -z "$kiosk" ] || add_kiosk_user
    undo=$release/undo
    configure install --undo "$undo"
    switched=yes
    [ -z "$was_running" ] || act os systemctl stop parlour.service
    use_release "$release"
    act os systemctl enable --quiet parlour.service
    # Until the first reboot there is no bus to drive.
    if ! is reboot || [ -n "$was_running" ]; then start; fi
    trap - EXIT
    act rm -rf "$undo"
    add_pico_rule
    [ -z "$kiosk" ] || start_kiosk
    [ -z "$hotspot" ] || start_hotspot
    for old in "$home"/release-*; do
        [ "$old" = "$release" ] || [ ! -e "$old" ] || act rm -rf "$old"
    done
    act os sync
    [ -z "$dry" ] || return 0
    # As root, this also makes the code, which any user can then ask for.
    ! is lan || os "$release/bin/parlour" invite || true
    echo "Parlour is installed. Its settings are in $settings, and its games in $games."
    echo "To tell it about other parts, run: sudo parlour setup"
    ! is usb || echo "To make a Pico into a pod, or to upgrade one, run: sudo parlour firmware"
    ! is kiosk || [ -n "$kiosk" ] || echo "To show the board on a TV, run this again with --kiosk."
    if is reboot; then
        echo "The boot settings have changed. Finish with: sudo reboot"
    else
        echo "The table is running."
        ! is reboot-due || echo "Earlier boot settings still wait. Finish with: sudo reboot"
    fi
}

uninstall_parlour() {
    local name
    configure uninstall
    remove_kiosk
    [ ! -e "$units/parlour.service" ] || act os systemctl disable --quiet --now parlour.service
    for name in "${UNITS[@]}" "$VIRTUAL"; do act rm -f "$units/$name"; done
    [ ! -d "$units/parlour.service.d" ] ||
        act rmdir --ignore-fail-on-non-empty "$units/parlour.service.d"
    act os systemctl daemon-reload
    act rm -rf "$home" "$launcher" "$pico_rule"
    # The user's number may go to someone else. systemd hands the games back on a new install.
    [ ! -d "$games" ] || act os chown -hR root:root "$games"
    ! os getent passwd parlour >/dev/null || act os userdel parlour
    ! os getent group parlour >/dev/null || act os groupdel parlour
    remove_hotspot
    [ -z "$dry" ] || return 0
    echo "Parlour is removed. Your games are still in $games, and your settings in $settings."
    ! is reboot || echo "The boot settings change back at the next reboot."
}

while [ $# -gt 0 ]; do
    case $1 in
    --dry-run) dry=yes; asked+=("$1") ;;
    --hotspot) hotspot=yes; asked+=("$1") ;;
    --kiosk | --touch) kiosk=yes; asked+=("$1") ;;
    --kit | --kit=*)
        if [ "$1" = --kit ]; then kit=${2:-}; shift; else kit=${1#*=}; fi
        [ -n "$kit" ] || refuse "--kit needs a name, such as breadboard."
        asked+=("--kit=$kit")
        ;;
    --narrator | --phones) asked+=("$1") ;;
    --uninstall) job=uninstall_parlour ;;
    --virtual) virtual=yes; asked+=("$1") ;;
    --wheels)
        [ -d "${2:-}" ] || refuse "--wheels needs a folder${2:+, and $2 is not one}."
        wheels=$(readlink -f "$2")
        shift
        ;;
    -h | --help) usage; exit 0 ;;
    *) refuse "no such option: $1. Try --help." ;;
    esac
    shift
done

if [ -z "$dry" ]; then
    [ -n "$root" ] || [ "$(id -u)" -eq 0 ] || refuse "run this with sudo, or add --dry-run."
    exec 9<"$root/etc/systemd"
    flock --nonblock 9 || refuse "another installation is under way."
fi
"$job"
[ -z "$dry" ] || echo "That was a dry run: nothing has changed."
