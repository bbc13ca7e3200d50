# shellcheck shell=bash
# The part of scripts/bench that measures the site, in Chromium.
: "${scratch:?}"

# shellcheck source=scripts/targets.sh
source scripts/targets.sh
[[ -v CHROMIUM ]] || need chromium
need_node_modules
scripts/web

report "The site gzipped, in MB" "$(tar --create --gzip --directory dist/web . | wc -c) / 1e6" "<=" 10
CHROMIUM=${CHROMIUM:-$(command -v chromium)} FIGURES=$scratch/frames node --test --test-reporter=spec web/tests/frames.bench.js
report "The longest frame while something is being made, in ms" "$(most <"$scratch/frames")" "<=" 200
