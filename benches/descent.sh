# shellcheck shell=bash
# The part of scripts/bench that measures the Descent. It uses the `dist` build without the window.
: "${target:?}" "${scratch:?}"

need build-essential time
hollow=$target/dist/hollow
cargo build --locked --profile dist --no-default-features

report "the Descent's slowest hall to make, seconds" "$(ratio hall)" "<=" 3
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

# percent_won BOT RUNS [RANK]: the content was tuned on seeds below 1,000, so these begin far above them.
percent_won() {
    "$hollow" descent --bot "$1" --runs "$2" --rank "${3:-1}" --seed 100000 >"$scratch/$1"
    awk 'NR == 1 { print 100 * $2 / $4 }' "$scratch/$1"
}

for bot in idle random burner; do
    report "the percentage of 200 runs that $bot wins" "$(percent_won "$bot" 200)" "<=" 2
done
greedy=$(percent_won greedy 200)
report "that greedy wins" "$greedy" ">=" 25
report "  the same" "$greedy" "<=" 60
easier=10
for rank in {1..6}; do
    wins=$(percent_won greedy 100 "$rank")
    harder=$(awk 'NR == 1 { print $7 }' "$scratch/greedy")
    report "its halls a run at rank $rank, where it wins $wins of 100" "$harder" "<" "$easier"
    easier=$harder
done
report "the percentage of 50 runs that planner wins" "$(percent_won planner 50)" ">=" 85
report "the least percentage of its turns in hand that it plays a card on" \
    "$(awk 'NR > 1 { print $4 + 0 }' "$scratch/planner" | sort -g | head -n 1)" ">=" 5
