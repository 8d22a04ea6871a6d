package agents

import (
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/search"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

const defaultSearchTime = 10 * time.Millisecond

func openSearch(series *env.Series, name, driver, spend string) (env.Entrant, error) {
	budget, err := parseBudget(spend)
	if err != nil {
		return env.Entrant{}, err
	}
	if drivername.Parse(driver).Kind != drivername.Network {
		return env.Entrant{}, input.Errorf("search needs a policy with a value, as in search:champion or search:runs/mine, and %q is none", driver)
	}
	network, fitted, err := trained.Load(series, driver)
	if err != nil {
		return env.Entrant{}, err
	}
	return search.Entrant(name, driver, fitted, network, budget)
}

func parseBudget(text string) (search.Budget, error) {
	if text == "" {
		return search.Budget{Time: defaultSearchTime}, nil
	}
	// A time comes first, so that 1m is a minute and not a million.
	if span, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); err == nil && span > 0 && span <= time.Minute {
		return search.Budget{Time: span}, nil
	}
	if rollouts, err := yamlfile.ParseWhole(text); err == nil && rollouts >= 1 && rollouts <= search.MostRollouts {
		return search.Budget{Rollouts: int(rollouts)}, nil
	}
	return search.Budget{}, input.Errorf("%q is no budget for a search: give a time up to 1m, as in @50ms, or 1 to %d rollouts, as in @200", text, search.MostRollouts)
}
