# shellcheck shell=bash
# The part of scripts/bench that opens the window. It uses the build that scripts/play does.
: "${target:?}" "${scratch:?}"
# shellcheck source=scripts/display.sh
source scripts/display.sh

need_for_the_window xvfb xdotool imagemagick time python3
probe=$(cargo build --locked --bin hollow --bench window --message-format json-render-diagnostics |
    grep -o '"executable":"[^"]*/window-[^"]*' | cut -d '"' -f 4)
open_display

# idle ARGUMENTS...: the percentage of a core that the game uses over ten seconds, once left alone.
idle() {
    local before
    ticks() { awk '{ print $14 + $15 }' "/proc/${game:?}/stat"; }
    open_game "$target/debug/hollow" "$@" >&2
    sleep 8
    before=$(ticks)
    sleep 10
    echo "($(ticks) - $before) * 10 / $(getconf CLK_TCK)"
    close_game
}

report "a paused game, percent of a core" "$(idle play classic)" "<=" 5
report "an idle editor, percent of a core" "$(idle edit classic)" "<=" 5

for _ in {1..15}; do
    for window in launch empty; do measure %e "$probe" "$window" >>"$scratch/$window" 2>"$scratch/log"; done
done
ours=$(median "$scratch/launch")
empty=$(median "$scratch/empty")
report "median launch to first frame ($ours s), over an empty window's" "$ours / $empty" "<=" 1.5

for level in descent classic hunts/7-the-labyrinth hunts/9-the-dragons-beach crossings/1-the-pillared-hall; do
    report "our systems' ms a frame in $level" "$("$probe" frame "$level")" "<=" 2
done

read -r entities memory < <("$probe" rounds)
report "entities after 200 rounds of every mode, over before" "$entities" "<=" 1.02
report "memory after them, over before" "$memory" "<=" 1.05

# Half are folders and half are zips, and each is a copy of the built-in pack.
levels=$scratch/dragons-hollow/levels
mkdir -p "$levels"
python3 -m zipfile --create "$scratch/pack.zip" levels/the-cold-larder
for nth in {1..250}; do
    cp -R levels/the-cold-larder "$levels/folder-$nth"
    cp "$scratch/pack.zip" "$levels/zip-$nth.zip"
done
report "longest frame on opening 500 packs, ms" "$("$probe" packs)" "<=" 100
rm -r "$levels"
