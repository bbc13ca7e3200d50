# shellcheck shell=bash
# The part of scripts/bench that needs no display. It uses the `dist` build without the window.
: "${target:?}" "${scratch:?}"

need build-essential time
hollow=$target/dist/hollow
baseline=$target/dist/baseline
cargo build --locked --profile dist --no-default-features
rustc --edition 2024 -O benches/baseline.rs -o "$baseline"

odds=("$hollow" odds classic --games)
# Short runs of like length in turn, so that a machine whose speed wanders favours none of them.
for _ in {1..15}; do
    measure %e "$baseline" 400000 >>"$scratch/plain"
    measure %e "${odds[@]}" 40000 --threads 1 >>"$scratch/one"
    measure %e "${odds[@]}" 40000 --threads 2 >>"$scratch/two"
done
plain=$(median "$scratch/plain") one=$(median "$scratch/one") two=$(median "$scratch/two")
echo "400,000 games of the plain loop: $plain s; 40,000 of ours: $one s on one thread, $two s on two"
report "a classic game, over the plain loop's" "10 * $one / $plain" "<=" 10
cargo build --locked --release --no-default-features
for _ in {1..15}; do
    measure %U "$baseline" 200000 >>"$scratch/plain-again"
    measure %U "$target/release/hollow" odds classic --games 20000 --threads 1 >>"$scratch/installed"
done
report "  the same in the release profile" "10 * $(median "$scratch/installed") / $(median "$scratch/plain-again")" "<=" 8
report "speed on two threads, over one" "$one / $two" ">=" 1.6
report "memory at 1,000,000 games, over 100,000" \
    "$(measure %M "${odds[@]}" 1000000) / $(measure %M "${odds[@]}" 100000)" "<=" 1.1

rustc --edition 2024 benches/worst_cases.rs -o "$scratch/worst_cases"
"$scratch/worst_cases" "$scratch"
# checked STATUS FILE...: for each, the seconds and peak kB of a check, which must exit with that status.
checked() {
    local file status
    for file in "${@:2}"; do
        status=0
        /usr/bin/time --quiet --format '%e %M' --output "$scratch/time" "$hollow" check "$file" &>/dev/null || status=$?
        ((status == $1)) || { echo "check $file exited with $status" >&2 && return 1; }
        cat "$scratch/time"
    done
}
checked 0 "$scratch"/valid/* >"$scratch/answered"
checked 2 "$scratch"/invalid/* >"$scratch/refused"
report "check's most seconds on a level at the limits" "$(cut -d ' ' -f 1 "$scratch/answered" | most)" "<=" 5
report "its most seconds to refuse a bad file" "$(cut -d ' ' -f 1 "$scratch/refused" | most)" "<=" 1
report "its most MB on either" "$(cut -d ' ' -f 2 "$scratch/answered" "$scratch/refused" | most) / 1024" "<=" 400

report "a tick of 10,000 saucers, over one of 1,000" "$(ratio saucer-tick)" "<=" 12
report "the busiest raid's UDP payload in the busier direction, kB/s" \
    "$(for raid in levels/saucer/*; do ratio saucer-bytes "$raid"; done | most) / 1000" "<=" 3
# raids_won RAID FLAG...: of 100.
raids_won() {
    "$hollow" odds "$@" --json | awk -F '[:}]' '{ print $3 }'
}
last=$(raids_won levels/saucer/6-*)
report "two bots' percentage on the campaign's first raid" "$(raids_won levels/saucer/1-*)" ">=" 80
report "  on its last" "$last" ">=" 10
report "  the same" "$last" "<=" 50
report "two idle ships' most on any of it" "$(for raid in levels/saucer/[1-6]-*; do raids_won "$raid" --idle; done | most)" "<=" 0

report "load, check and a turn of 10 times the level, over 1" "$(ratio large-level)" "<=" 12

report "the campaign's slowest forecast, ms" "$(ratio forecast) * 1000" "<=" 16.6
report "its slowest solve --all, seconds" \
    "$(for puzzle in levels/campaign/*; do measure %e "$hollow" solve "$puzzle" --all; done | most)" "<=" 10
report "the slowest of 100 generated puzzles of par 2, seconds" \
    "$(for seed in {1..100}; do measure %e "$hollow" generate puzzle --seed "$seed"; done | most)" "<=" 2

# heroes_share ARENA KEEPER: in percent, of 400 matches.
heroes_share() {
    "$hollow" odds "$1" --keeper "$2" --games 400 --json | awk -F '[:}]' '{ print $3 / 4 }'
}

report "the strong keeper's slowest decision, over the turn clock" "$(ratio keeper)" "<=" 0.1
for arena in levels/duels/*; do
    echo "$arena"
    middle=$(heroes_share "$arena" middle)
    report "  the hero's percentage against the middle keeper" "$middle" ">=" 35
    report "  the same" "$middle" "<=" 65
    report "  against the strong one, and the weak" \
        "$(heroes_share "$arena" strong)" "<" "$(heroes_share "$arena" weak)"
    report "  against one that places at random" "$(heroes_share "$arena" random)" ">" 80
    report "  seconds for 400 matches on two threads" \
        "$(measure %e "$hollow" odds "$arena" --games 400 --threads 2)" "<=" 60
done
