#!/bin/bash
# Runs in the guest of tools/qemu-test.sh, once at each of its three boots.
set -Eeuo pipefail
[[ $(cat /etc/hostname) = guest && -d /kit/wheels ]] || exit 2
export PATH=/usr/local/bin:/usr/sbin:/usr/bin SYSTEMD_COLORS=0 LANG=C.UTF-8
export PIP_COMPILE=no # which would take minutes on an emulated processor
cd /
settings=/etc/parlour/parlour.toml
dropins=/etc/systemd/system/parlour.service.d

fail() {
    journalctl --no-pager --lines=40 --unit='parlour*' || true
    echo "FAILED at line $1: $2"
}
trap 'fail "$LINENO" "$BASH_COMMAND"' ERR
ok() { echo "ok: $* (${SECONDS} s)"; }
unit() { systemctl show --value --property="$1" parlour; }
is() { [ "$(unit "$1")" = "$2" ]; }
logged() { [[ $(journalctl --boot --unit=parlour --output=cat) == *"$1"* ]]; }
soon() {
    for _ in {1..150}; do "$@" && return; sleep 1; done
    return 1
}
install_from() { "$1/systemd/install.sh" --virtual --wheels "$1/wheels" "${@:2}"; }
fingers_from() {
    mkdir -p $dropins
    printf '[Service]\nExecStart=\nExecStart=/opt/parlour/current/bin/python -P %s/fingers.py\n' \
        "$1" >$dropins/fingers.conf
    systemctl daemon-reload
}
no_fingers() {
    rm $dropins/fingers.conf
    systemctl daemon-reload
}
visitor() { runuser --login visitor --command "parlour $*"; }
ask() {
    local answer
    echo "$1" >/run/parlour/job
    answer=$(cat /run/parlour/answer)
    echo "$1: $answer"
    [[ $answer != error* ]]
}

upgrade_from_the_release() {
    local before
    install_from /kit/released
    before=$(readlink /opt/parlour/current)
    sed -i 's/^#pace = .*/pace = "fast"/' $settings
    cp $settings /root/settings
    fingers_from /kit/released
    systemctl restart parlour
    ask play
    no_fingers
    visitor export 1 >/root/game

    install_from /kit
    [ "$(readlink /opt/parlour/current)" != "$before" ]
    [ ! -e "/opt/parlour/$before" ]
    cmp $settings /root/settings
    visitor export 1 | cmp - /root/game
    ok "an upgrade from the last release, in mid-game, keeps the game and the settings"
}

first_boot() {
    useradd --create-home visitor
    echo /kit/libraries >/usr/lib/python3/dist-packages/kit.pth
    upgrade_from_the_release
    is ActiveState active
    is StatusText "The table is ready."
    [ "$(stat -c %U "/proc/$(unit MainPID)")" = parlour ]
    ok "installed, and READY on emulated hardware"

    local status=0 said
    said=$(visitor run 2>&1) || status=$?
    [[ $status = 2 && $said == *"systemctl stop parlour"* ]]
    ok "another user is told that the service has the hardware"

    fingers_from /kit
    cp $settings /root/settings
    printf '[table]\npase = "fast"\n' >$settings
    if systemctl restart parlour 2>/dev/null; then false; fi
    sleep 5
    is ActiveState failed
    is ExecMainStatus 2
    is NRestarts 0
    logged "did you mean table.pace?"
    ok "a wrong setting is logged, exits 2 and is not tried again"

    { cat /root/settings; echo "# ours"; } >$settings
    cp $settings /root/settings
    systemctl start parlour
    for group in gpio i2c spi; do
        mknod --mode=660 /dev/$group-stand-in c 4 66
        chgrp $group /dev/$group-stand-in
    done
    ask reach
    ok "the sandbox opens devices of the four groups, and sockets"

    sync
    ask play | tee /dev/shm/played
    # What was shown goes to the next boot on a raw write, which flushes none of the table's files.
    [ -s /dev/shm/played ]
    dd if=/dev/shm/played of=/root/played bs=4096 count=1 conv=sync,notrunc oflag=direct status=none
    echo "pull the plug"
}

second_boot() {
    soon is ActiveState active
    local shown before
    shown=$(tr -dc 0-9 </root/played)
    visitor export 1 >/root/game
    [ "$(wc -l </root/game)" -gt "$shown" ]
    ask screen
    ask play
    visitor export 1 >/root/longer
    cmp --bytes="$(wc -c </root/game)" /root/game /root/longer
    [ "$(wc -l </root/longer)" -gt "$(wc -l </root/game)" ]
    ok "after a hard reset, all $shown actions shown were kept, and the game went on"

    visitor history
    visitor config >/dev/null
    visitor doctor --virtual </dev/null | tail -n 3
    ok "history, export, config and doctor work for an ordinary user"

    is NRestarts 0
    before=$(unit MainPID)
    ask hang_screens
    soon is NRestarts 1
    soon is ActiveState active
    [ "$(unit MainPID)" != "$before" ]
    logged "Watchdog timeout"
    logged "The screens and lights are off."
    ok "stuck screens starve the watchdog; they are blanked, and the table restarts"

    echo 3 >/root/boot
    echo "powering off from the menu"
    ask power_off || true
    sleep 120
    systemctl --force --force reboot # which the host does not take for a power-off
}

# seats CODE: the status with which the table answers a phone that has this code.
seats() {
    python3 -c 'import http.client, sys
table = http.client.HTTPConnection("10.42.86.1", 8606)
table.request("POST", "/seats", sys.argv[1])
print(table.getresponse().status)' "{\"code\": \"$1\"}"
}
code_in() { sed -nE 's/^The code is ([0-9 ]+)\..*/\1/p'; }
hotspot_is_up() { [ "$(nmcli --get-values GENERAL.STATE connection show parlour-hotspot)" = activated ]; }

phones_and_hotspot() {
    local password radio code
    rm $settings
    modprobe mac80211_hwsim radios=2
    install_from /kit --kit screen-and-phones --hotspot >/root/said
    is ActiveState active
    systemctl is-enabled --quiet parlour-hotspot
    soon hotspot_is_up || { journalctl --no-pager --lines=40 --unit=NetworkManager; false; }
    ok "a fresh install for phones; with no network, NetworkManager starts the hotspot"

    visitor invite --card card.pdf >/root/invitation
    code=$(code_in </root/invitation)
    [ "$code" = "$(code_in </root/said)" ]
    grep -q 'open http://10.42.86.1:8606' /root/invitation
    [ -s /home/visitor/card.pdf ]
    [ "$(seats "$code")" = 200 ]
    if visitor invite --new 2>/root/said; then false; fi
    grep -q sudo /root/said
    [ "$(seats "$(parlour invite --new | code_in)")" = 200 ]
    [ "$(seats "$code")" = 403 ]
    [ "$(stat -c %U /var/lib/parlour/invite-code)" = parlour ]
    ok "an ordinary user gets the code and a card, and root changes the code of the running table"

    password=$(sed -nE 's/^First join .*, password //p' /root/invitation)
    radio=$(nmcli --terse --fields DEVICE,TYPE,STATE device | sed -n 's/:wifi:disconnected//p')
    soon nmcli device wifi connect Parlour password "$password" ifname "$radio"
    [[ $(nmcli --get-values IP4.ADDRESS device show "$radio") == 10.42.86.* ]]
    nmcli connection delete id Parlour
    ok "a second radio joins with the printed password, and is given an address"

    parlour setup --kit breadboard
    is ActiveState active
    visitor config | grep '^kit = "breadboard"'
    grep -q screen-and-phones $settings.old-1
    ok "setup changes the kit under the running service, and keeps the old settings"

    /kit/systemd/install.sh --uninstall
    if nmcli connection show parlour-hotspot &>/dev/null; then false; fi
    ok "uninstalling takes the hotspot away"
}

third_boot() {
    no_fingers
    soon is ActiveState active
    local before
    before=$(readlink /opt/parlour/current)
    visitor export 1 >/root/game

    cp -R /kit /root/broken
    sed -i 's/^ExecStart=.*/& --no-such-option/' /root/broken/systemd/parlour.service
    if install_from /root/broken --kit breadboard &>/root/said; then false; fi
    grep "still in use" /root/said
    [ "$(readlink /opt/parlour/current)" = "$before" ]
    is ActiveState active
    cmp $settings /root/settings
    visitor export 1 | cmp - /root/game
    ok "an upgrade that does not start is taken back, with its settings"

    systemctl stop parlour
    is Result success
    visitor history >/dev/null
    ok "it stops cleanly, and history works with it stopped"

    /kit/systemd/install.sh --uninstall
    is LoadState not-found
    [ ! -e /opt/parlour ]
    [ ! -L /usr/local/bin/parlour ]
    if getent passwd parlour; then false; fi
    [ -n "$(ls /var/lib/parlour)" ]
    cmp $settings /root/settings
    ok "uninstalled, with the games and the settings left"

    phones_and_hotspot
    echo "all done"
    systemctl poweroff
}

case $(cat /root/boot 2>/dev/null || true) in
2) second_boot ;;
3) third_boot ;;
*)
    echo 2 >/root/boot
    head -c 4096 /dev/zero >/root/played
    first_boot
    ;;
esac
