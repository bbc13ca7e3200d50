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

# play BOT RUNS [ARGUMENT...]: the content was tuned on seeds below 200,000, so these begin there.
first_seed=200000
play() {
    "$hollow" descent --json --seed "$first_seed" --bot "$1" --runs "${@:2}" >"$scratch/results"
}

# figure FILTER: from the results of the last runs that were played.
figure() {
    jq "$1" "$scratch/results"
}

# shellcheck disable=SC2016 # The dollars are jq's.
# These give a figure and its standard error. Wins are in percent, and each run's halls come from where it was lost.
wins='(.won / .runs) as $share | [100 * $share, 100 * ($share * (1 - $share) / .runs | sqrt)]'
# shellcheck disable=SC2016 # Likewise.
halls='(.halls_cleared / .runs) as $mean | ([.halls | to_entries[] | {key, runs: .value.lost}] + [{key: (.halls | length), runs: .won}]
    | map(.runs * (.key - $mean) * (.key - $mean)) | add) as $squares | [$mean, ($squares / .runs / (.runs - 1) | sqrt)]'

# estimate FILTER: sets `mean`, and `error` for the report's label.
estimate() {
    read -r mean error < <(figure "$1 | \"\\(.[0]) (± \\(.[1] * 10 | round / 10))\"" | tr -d '"')
}

for bot in idle random burner; do
    play "$bot" 200
    report "the percentage of 200 runs that $bot wins" "$(figure '100 * .won / .runs')" "<=" 2
done
play planner 20
estimate "$wins"
report "the percentage of 20 runs that planner wins $error" "$mean" ">=" 85
play planner 20 --rank 10
estimate "$wins"
report "  at the tenth rank $error" "$mean" ">=" 25
play greedy 200
estimate "$wins"
report "the percentage of 200 runs that greedy wins $error" "$mean" ">=" 25
report "  the same" "$mean" "<=" 55
usual=$mean
report "the percentage of its turns with something to gain" "$(figure '100 * .turns_with_a_gain / .turns')" ">=" 70
report "that it passes on" "$(figure '100 * .passes / .turns')" "<=" 25
report "its passes at the end of a hall" "$(figure '.closing_passes / .halls_played')" "<=" 1.5
report "the greatest percentage of its losses in the same place" "$(figure '100 * ([.halls[].lost] | max) / (.runs - .won)')" "<=" 35
report "the percentage of halls that other rewards change" "100 * $(ratio same-halls)" "<=" 0
report "wins at the last boss with a third of the health, over all" "$(ratio wounds)" "<=" 0.5
report "wins by steering over wins by damage, at the worst boss" "$(ratio steering)" ">=" 0.5

estimate "$halls"
for rank in {2..10}; do
    easier=$mean
    play greedy 100 --rank "$rank"
    estimate "$halls"
    report "its halls a run at rank $rank, where it wins $(figure .won) of 100 $error" "$mean" "<" "$easier"
done

"$hollow" descent --content --json >"$scratch/content"
# The heroes who are earned were tuned on those seeds too.
first_seed=300000
for party in $(jq -r '.heroes as $all | range($all | length) as $first | $all[$first + 1:][] | "\($all[$first]),\(.)"' "$scratch/content"); do
    play greedy 50 --party "$party"
    estimate "$wins"
    report "the percentage of 50 that it wins with $party $error" "$mean" ">=" 20
    report "  the same" "$mean" "<=" 60
    figure .overlap >>"$scratch/overlaps"
done
read -r mean error < <(jq -rs '(add / length) as $mean | "\(100 * $mean) \(map((. - $mean) * (. - $mean)) | add / length / (length - 1) | sqrt * 1000 | round / 10)"' "$scratch/overlaps")
report "the percentage of their gains that two runs share (± $error)" "$mean" "<=" 35

first_seed=200000
play greedy 100 --draft skip
estimate "$wins"
report "the percentage of 100 that it wins taking no cards $error" "$mean" "<" "$usual"
play greedy 200 --draft random
estimate "$wins"
at_random=$mean
report "the percentage of 200 that it wins choosing at random $error" "$mean" "<" "$usual"
for build in $(jq -r '.builds[]' "$scratch/content"); do
    play greedy 100 --draft "$build"
    estimate "$wins"
    report "the points more that it wins of 100 toward $build $error" "$mean - $at_random" ">=" 15
    echo "$mean" >>"$scratch/builds"
done
report "the points between the best build and the worst" "$(jq -s 'max - min' "$scratch/builds")" "<=" 20

# With six builds to choose from, chance alone would let most pieces seem to help one. So a gain must pass its error.
play greedy 38 --trial pieces
report "the cards and relics that help no build by more than their error" \
    "$(jq -s 'group_by(.pieces) | map(select(all(.gain <= .error))) | length' "$scratch/results")" "<=" 0
report "the most builds for which one card or relic is the best" \
    "$(jq -s 'group_by(.build) | map(max_by(.gain).pieces) | group_by(.) | map(length) | max' "$scratch/results")" "<=" 3
play greedy 38 --trial pairs
report "the pairs that beat either card doubled by twice their error" \
    "$(jq -s 'map(select(.gain > 2 * .error)) | length' "$scratch/results")" ">=" 8
