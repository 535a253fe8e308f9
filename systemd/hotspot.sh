#!/bin/bash
# Starts the Pi's own Wi-Fi unless a known network turns up, for parlour-hotspot.service.
#
# It decides once, at boot, so that a router's restart does not take the Pi off the home network.
set -euo pipefail

connected() {
    local devices
    devices=$(LC_ALL=C nmcli --terse --fields TYPE,STATE device) || return
    grep -qE '^(wifi|ethernet):connected' <<<"$devices"
}

until connected; do
    if [ "$SECONDS" -ge "${PARLOUR_HOTSPOT_WAIT:-45}" ]; then
        echo "No known network was found, so the hotspot starts."
        exec nmcli connection up id parlour-hotspot
    fi
    sleep 3
done
echo "The Pi is on a network, so the hotspot is not needed."
