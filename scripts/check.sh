# Shared by the scripts that measure drivers: builds $work/pitwall, and defines check,
# which plays $races races and sets $missed if a target is.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/pitwall" ./cmd/pitwall
missed=0

# check LABEL KEY least|most TARGET EVAL-FLAGS...
check() {
  local label=$1 key=$2 side=$3 target=$4 value
  shift 4
  value=$("$work/pitwall" eval --json --races "$races" --seed 1000 --threads "${THREADS:-2}" "$@" 2>/dev/null | sed -n "s/^  \"$key\": \(.*\),\$/\1/p")
  awk -v label="$label" -v key="$key" -v side="$side" -v target="$target" -v value="$value" 'BEGIN {
    met = value != "" && (side == "least" ? value >= target : value <= target)
    printf "%-44s %-11s %7.3f  at %-5s %-5s %s\n", label, key, value, side, target, met ? "met" : "MISSED"
    exit !met
  }' || missed=1
}
