# shellcheck shell=bash
# Rust's libraries for other systems, and the tools that are installed beside the build.

target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target"
target=$(CDPATH='' cd "$target" && pwd -P)
tools=$target/tools

# need_targets TRIPLE...: gets them from rustup. A toolchain that cannot is replaced by one from conda-forge.
need_targets() {
    rustup --quiet target add "$@" && return
    local rust=1.96.0 triple libraries=()
    for triple in "$@"; do
        libraries+=("rust-std-$triple=$rust")
    done
    local folder=$tools/rust-$1
    [[ -d $folder ]] || micromamba create --quiet --yes --prefix "$folder" --channel conda-forge \
        "rust=$rust" "${libraries[@]}"
    PATH=$folder/bin:$PATH
}

# Installs the checkers for the page's scripts, and what the browser's tests drive it with.
need_node_modules() {
    command -v npm >/dev/null || need nodejs npm
    [[ web/node_modules -nt web/package-lock.json ]] || npm --prefix web ci --silent --no-audit --no-fund
}
