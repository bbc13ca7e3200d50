# shellcheck shell=bash
# The part of scripts/bench that measures the Descent. It uses the `dist` build without the window.
: "${target:?}" "${scratch:?}"

need build-essential jq time
hollow=$target/dist/hollow
cargo build --locked --profile dist --no-default-features

report "the Descent's slowest hall to make, seconds" "$(ratio hall)" "<=" 0.2
report "its slowest forecast, ms" "$(ratio hall-forecast) * 1000" "<=" 16.6
report "the planner's most processor seconds for a run, of five" \
    "$(for seed in {1..5}; do measure %U "$hollow" descent --bot planner --seed "$seed"; done | most)" "<=" 30

# The second release is built beside this one, and both play its descent, in turn.
mkdir "$scratch/second"
git archive 70dd590 | tar --extract --directory "$scratch/second"
cargo build --locked --release --no-default-features
cargo build --locked --release --no-default-features --manifest-path "$scratch/second/Cargo.toml" --target-dir "$target/second"
for seed in {100000..100011}; do
    greedy_run=(descent "$scratch/second/assets/descent.ron" --bot greedy --seed "$seed")
    measure %U "$target/release/hollow" "${greedy_run[@]}" >>"$scratch/ours"
    measure %U "$target/second/release/hollow" "${greedy_run[@]}" >>"$scratch/theirs"
done
report "greedy's processor time in the release profile, over release 2's" \
    "($(paste -s -d + "$scratch/ours")) / ($(paste -s -d + "$scratch/theirs"))" "<=" 0.25

# play BOT RUNS [ARGUMENT...]: the content was tuned on seeds below 10,000, so these begin far above them.
play() {
    "$hollow" descent --json --seed 100000 --bot "$1" --runs "${@:2}" >"$scratch/results"
}

# figure FILTER: from the results of the last runs that were played.
figure() {
    jq "$1" "$scratch/results"
}

for bot in idle random burner; do
    play "$bot" 200
    report "the percentage of 200 runs that $bot wins" "$(figure '100 * .won / .runs')" "<=" 2
done
play planner 50
report "the percentage of 50 runs that planner wins" "$(figure '100 * .won / .runs')" ">=" 85
play greedy 200
report "the percentage of 200 runs that greedy wins" "$(figure '100 * .won / .runs')" ">=" 25
report "  the same" "$(figure '100 * .won / .runs')" "<=" 55
report "the percentage of its turns with something to gain" "$(figure '100 * .turns_with_a_gain / .turns')" ">=" 70
report "that it passes on" "$(figure '100 * .passes / .turns')" "<=" 25
report "its passes at the end of a hall" "$(figure '.closing_passes / .halls_played')" "<=" 1.5
report "the greatest percentage of its losses in the same place" "$(figure '100 * ([.halls[].lost] | max) / (.runs - .won)')" "<=" 35
report "the percentage of halls that other rewards change" "100 * $(ratio same-halls)" "<=" 0
report "wins at the last boss with a third of the health, over all" "$(ratio wounds)" "<=" 0.5
report "wins by steering over wins by damage, at the worst boss" "$(ratio steering)" ">=" 0.5
easier=99
for rank in {1..6}; do
    play greedy 100 --rank "$rank"
    harder=$(figure '.halls_cleared / .runs')
    report "its halls a run at rank $rank, where it wins $(figure .won) of 100" "$harder" "<" "$easier"
    easier=$harder
done
