#!/bin/bash
# Shows the kiosk page full screen, for parlour-kiosk.service. docs/build/kiosk.md is the manual.
set -euo pipefail

port=$("$(dirname "$0")/bin/python" -I -c '
from pathlib import Path
from pi_app.app.settings import load_settings
web = load_settings(Path("/etc/parlour/parlour.toml")).web
if not (web.on and web.port):
    raise SystemExit("The kiosk needs kiosk = true, and a port other than 0, under [web].")
print(web.port)')

# The page finds a lost table again by itself, but Chromium's error page would not.
until (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do sleep 1; done

# ALSA's first card is the headphone jack. A Pi 3 has vc4hdmi; later ones vc4hdmi0 and vc4hdmi1.
if [ -z "${ALSA_CARD:-}" ]; then
    socket=0
    grep -qsx connected /sys/class/drm/card*-HDMI-A-1/status ||
        ! grep -qsx connected /sys/class/drm/card*-HDMI-A-2/status || socket=1
    for card in "vc4hdmi$socket" vc4hdmi; do
        [ ! -e "/proc/asound/$card" ] || export ALSA_CARD=$card
    done
fi

# The profile is in memory: a pulled plug leaves nothing to restore, and the card is spared.
exec cage -s -- chromium --kiosk --ozone-platform=wayland --no-first-run --noerrdialogs \
    --user-data-dir="$XDG_RUNTIME_DIR/chromium" --hide-crash-restore-bubble --password-store=basic \
    --disable-features=Translate --disable-background-networking --disable-component-update \
    --disable-pinch --autoplay-policy=no-user-gesture-required \
    "http://127.0.0.1:$port/kiosk?rotate=${PARLOUR_ROTATE:-0}"
