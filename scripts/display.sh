# shellcheck shell=bash

# Starts a display of its own, with an empty home, for the rest of the script. `scratch` is its folder.
open_display() {
    local number
    : "${scratch:?}"
    exec {server}< <(exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null)
    server_id=$!
    trap 'kill "$server_id"; rm -rf "$scratch"' EXIT
    read -r number <&"$server"
    unset WAYLAND_DISPLAY
    export DISPLAY=:$number WINIT_X11_SCALE_FACTOR=1
    export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch XDG_CACHE_HOME=$scratch
}

# open_game COMMAND...: returns once it has drawn itself, with its process in `game`.
open_game() {
    "$@" &
    game=$!
    until (($(import -window root -format %k info:) > 15)); do
        kill -0 "$game"
        sleep 0.2
    done
    xdotool search --name Hollow windowfocus --sync
}

close_game() {
    kill "$game"
    wait "$game" || true
}
