# shellcheck shell=bash
# The system packages that the other scripts need, by their Debian and Ubuntu names.

to_build=(build-essential pkg-config libasound2-dev libudev-dev)
to_run=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)

on_linux() {
    [[ $(uname -s) == Linux ]]
}

# Installs those of the named packages that are missing. Without apt, it only names them.
need() {
    if ! on_linux || ! command -v apt-get >/dev/null; then
        echo "If the next step fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=(env)
    for package in "$@"; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -x installed >/dev/null || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo env)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# macOS and Windows come with all that the window needs.
need_for_the_window() {
    on_linux || return 0
    need "${to_build[@]}" "${to_run[@]}" "$@"
}
