package train

import (
	"strings"
	"sync"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// An Opener makes a driver for the races of a series. [Run] closes those that it has opened.
type Opener func(*env.Series) (env.Entrant, error)

// givenPrefix marks, in a stored recipe, one of [Recipe.Drivers]. Such a name opens nothing by itself.
const givenPrefix = "given:"

// givenName returns a driver's key in the recipe's Drivers, if it is one of those or was when the recipe was stored.
func (r *Recipe) givenName(name string) (key string, ok bool) {
	key, marked := strings.CutPrefix(name, givenPrefix)
	return key, marked || r.Drivers[key] != nil
}

// isModel reports whether a driver is quick and remembers nothing, as a script or a network of ours does.
func (r *Recipe) isModel(name string) bool {
	_, given := r.givenName(name)
	kind := drivername.Parse(name).Kind
	return !given && (kind == drivername.Script || kind == drivername.Network)
}

// openDrivers is [agents.Open] with the recipe's own Drivers.
func (r *Recipe) openDrivers(series *env.Series, names ...string) (entrants []env.Entrant, err error) {
	opened := map[string]env.Entrant{}
	for _, name := range names {
		if _, ok := opened[name]; !ok {
			if opened[name], err = r.openDriver(series, name); err != nil {
				return nil, err
			}
		}
		entrants = append(entrants, opened[name])
	}
	return entrants, nil
}

func (r *Recipe) openDriver(series *env.Series, name string) (env.Entrant, error) {
	key, given := r.givenName(name)
	switch {
	case r.Drivers[key] != nil:
		return r.Drivers[key](series)
	case given && r.isTrial:
		return r.openDriver(series, drivername.Random)
	case given && drivername.Parse(key).Kind == drivername.Program:
		return env.Entrant{}, input.Errorf("a file cannot start a program: if you trust this one, add --against %s", words.Shell(key))
	case given:
		return env.Entrant{}, input.Errorf("the driver %q is a Go program's own, and is not among the recipe's Drivers", key)
	}
	entrants, err := agents.Open(series, name)
	if err != nil {
		return env.Entrant{}, err
	}
	return entrants[0], nil
}

// refusePrograms keeps a file from someone else from running anything.
func (r *Recipe) refusePrograms(v *validate.Report, key string, drivers []string) {
	for i, name := range drivers {
		_, given := r.givenName(name)
		v.That(given || drivername.Parse(name).Kind != drivername.Program, validate.Path(key, i), "an exec: driver cannot take part from a recipe: name it with --against")
	}
}

// trackDrivers returns a function that closes all that the recipe's Drivers open from now on, and tells of their forfeits.
func (r *Recipe) trackDrivers() (closeAll func() []string) {
	var (
		mu     sync.Mutex
		opened []env.Entrant
	)
	given := r.Drivers
	r.Drivers = map[string]Opener{}
	for name, open := range given {
		r.Drivers[name] = func(series *env.Series) (env.Entrant, error) {
			e, err := open(series)
			mu.Lock()
			defer mu.Unlock()
			opened = append(opened, e)
			return e, err
		}
	}
	return func() (reports []string) {
		mu.Lock()
		defer mu.Unlock()
		for _, report := range agents.Close(opened...) {
			reports = append(reports, report.Error())
		}
		return reports
	}
}
