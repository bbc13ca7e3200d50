# shellcheck shell=bash
# The part of scripts/bench that times the explorer as an agent, and the marking of a class. HOLLOW names a program
# to use instead of the `dist` build without the window.
: "${target:?}" "${scratch:?}"

need build-essential time python3 bubblewrap
hollow=${HOLLOW:-$target/dist/hollow}
[[ -v HOLLOW ]] || cargo build --locked --profile dist --no-default-features
hollow=$(realpath "$hollow")

# hunts EDITION MAP...: for each, the agent's processor seconds and peak kB, playing it against the engine.
hunts() {
    local engine port map
    for map in "${@:2}"; do
        exec {engine}< <("$hollow" bounty -s -i "$map" --edition "$1" -p 0 2>&1)
        read -r _ _ _ port <&"$engine"
        # An agent that gives up exits with 1, and is timed all the same.
        /usr/bin/time --quiet --format '%U %S %M' --output "$scratch/time" \
            "$hollow" agent -p "$port" --edition "$1" --log "$scratch/log" &>/dev/null || true
        awk '{ print $1 + $2, $3 }' "$scratch/time"
        exec {engine}<&-
    done
}

course=../shared/bounty
for edition in 2013 2015 2016 2017 2018; do
    samples=$course/editions/$edition most=2
    [[ $edition != 2015 ]] || samples=$course/maps most=0.25
    if [[ -d $samples ]]; then
        seconds=$("$hollow" tournament "$samples"/s[0-9]*.in --edition $edition --json \
            --agent "$hollow agent --edition $edition --log $scratch/log" |
            sed 's/.*"cpu_seconds":\([0-9.]*\).*/\1/' | awk '{ sum += $1 } END { print sum }')
        report "the agent's processor seconds for $edition's samples" "$seconds" "<=" $most
    fi
    "$hollow" generate hunt --edition $edition --seed 1 --count 9 --size 80x80 --out "$scratch/$edition" >/dev/null
    hunts $edition "$scratch/$edition"/* >>"$scratch/large"
done
hunts 2015 tests/fixtures/faults/slow-agent.in >>"$scratch/large"
[[ ! -d $course ]] || hunts 2015 "$course"/maps/*80.in >>"$scratch/large"
report "its most seconds on an 80×80 map" "$(cut -d ' ' -f 1 "$scratch/large" | most)" "<=" 2
report "its most MB on one" "$(cut -d ' ' -f 2 "$scratch/large" | most) / 1024" "<=" 200

for student in {1..50}; do
    mkdir -p "$scratch/class/s$student"
    cp examples/agent.py "$scratch/class/s$student"
done
"$hollow" generate hunt --seed 1 --count 20 --size 15x11 --out "$scratch/maps" >/dev/null
# marking JOBS: the seconds that it takes to mark the class and write its report.
marking() {
    measure %e "$hollow" tournament "$scratch/maps" --class "$scratch/class" --agent '/usr/bin/python3 agent.py' \
        --jobs "$1" --report "$scratch/report-$1" --csv "$scratch/marks.csv"
}
report "50 students on 20 maps with two jobs, over with one" "$(marking 2) / $(marking 1)" "<=" 0.6

# An agent in the shell starts at once, so nearly all of the difference is the sandbox's.
cat >"$scratch/chatter.sh" <<'AGENT'
exec 3<>"/dev/tcp/127.0.0.1/${*: -1}"
printf "%${1}s" "" | tr ' ' x | fold
read -rn 24 <&3
AGENT
# chatter BYTES STUDENTS FORMAT [FLAG...]: a figure for marking that many students, who each print that much in each game.
chatter() {
    rm -rf "$scratch/chatty" "$scratch/chatty-report"
    seq --format "$scratch/chatty/s%g" "$2" | xargs mkdir -p
    measure "$3" "$hollow" tournament "$scratch/maps" --class "$scratch/chatty" --agent "bash $scratch/chatter.sh $1" \
        --report "$scratch/chatty-report" --csv "$scratch/chatty.csv" "${@:4}"
}
report "the milliseconds that confinement adds to a game" \
    "($(chatter 0 10 %e) - $(chatter 0 10 %e --unconfined)) * 1000 / 200" "<=" 50
report "memory for 700 students who print 20 kB a game, over nothing" \
    "$(chatter 20000 700 %M --jobs 2) / $(chatter 0 700 %M --jobs 2)" "<=" 1.2

[[ -v HOLLOW ]] || cargo bench --quiet --locked --profile dist --no-default-features --bench explorer
