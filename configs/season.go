package configs

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A Season is a list of races for Heat's Championship (H37).
type Season struct {
	ID    string       `json:"id"`
	Name  string       `json:"name,omitempty"`
	Races []SeasonRace `json:"races" file:"required"`

	file *yamlfile.File // if it is a user's
}

// A SeasonRace is a circuit, by any name that [Circuit] takes, with its event.
type SeasonRace struct {
	Circuit string `json:"circuit" file:"required"`
	heat.Fixture
}

// LoadSeason loads a season by its name or from a file. It finds circuit files
// beside that file, but does not read them.
func LoadSeason(nameOrFile string) (*Season, error) {
	file, own, err := open(heat.Game{}, "seasons", "season", nameOrFile)
	if err != nil {
		return nil, err
	}
	s := &Season{ID: stem(nameOrFile)}
	if err := file.Decode(s); err != nil {
		return nil, err
	}
	var v validate.Report
	v.Count("races", len(s.Races), 1, heat.MaxUpgrades)
	for i := range s.Races {
		race := &s.Races[i]
		race.Circuit = Beside(nameOrFile, race.Circuit)[0]
		v.Within(validate.Path("races", i), race.Validate())
	}
	if err := file.Locate(v.Err()); err != nil {
		return nil, err
	}
	if own {
		s.file = file
	}
	return s, nil
}
