package web

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
)

// An order asks for a new race.
type order struct {
	Game        string  `json:"game"`
	Circuit     string  `json:"circuit"`
	Rules       string  `json:"rules"`
	CircuitFile *upload `json:"circuit_file"`
	RulesFile   *upload `json:"rules_file"`
	Laps        int     `json:"laps"`
	Garage      string  `json:"garage"`
	Draft       bool    `json:"draft"`
	Weather     bool    `json:"weather"`
	Seats       []struct {
		Driver string `json:"driver"`
		Name   string `json:"name"`
	} `json:"seats"`
	// Seed is 0 for one that nobody knows.
	Seed uint64 `json:"seed"`
}

type upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

func (o *order) seats() (drivers, names []string, err error) {
	const longestName = 40
	for _, seat := range o.Seats {
		name := []rune(strings.Join(strings.Fields(cmp.Or(seat.Name, seat.Driver)), " "))
		drivers, names = append(drivers, seat.Driver), append(names, string(name[:min(len(name), longestName)]))
	}
	if slices.Contains(drivers, live.AtTable) && slices.Contains(drivers, lookingAhead) {
		return nil, nil, input.Errorf("a driver cannot look ahead past the cars of people at a table")
	}
	return drivers, names, nil
}

var (
	oneGenerated = regexp.MustCompile(`^random:\d+$`)
	unsafeInName = regexp.MustCompile(`[^\pL\pN _-]+`)
)

// open loads the circuit and the rules. A name must be one that ships: to [env.Open] any other is a file.
func (o *order) open(store string) (series *env.Series, err error) {
	game, err := env.Game(o.Game)
	if err != nil {
		return nil, err
	}
	var scratch string
	if o.CircuitFile != nil || o.RulesFile != nil {
		if scratch, err = os.MkdirTemp("", "pitwall"); err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(scratch) }() // it is only a copy
	}
	circuit, badCircuit := o.document("circuit", o.Circuit, o.CircuitFile, configs.Circuits(game), store, scratch)
	rules, badRules := o.document("ruleset", o.Rules, o.RulesFile, configs.Presets(game), store, scratch)
	if err := cmp.Or(badCircuit, badRules); err != nil {
		return nil, err
	}
	spec := env.Spec{
		Game: game.Name(), Circuits: lists.NonZero(circuit), Rules: lists.NonZero(rules), Laps: o.Laps,
		Garage: lists.NonZero(o.Garage), Draft: lists.NonZero(o.Draft), Weather: lists.NonZero(o.Weather),
	}
	series, err = env.OpenLinted(spec)
	err = withoutFolders(store, err)
	if err != nil && scratch != "" {
		folders := regexp.MustCompile(regexp.QuoteMeta(scratch) + `[/\\]\w+[/\\]`)
		return nil, input.Bad(errors.New(folders.ReplaceAllString(err.Error(), "")))
	}
	return series, err
}

func (o *order) document(kind, name string, file *upload, shipped []string, store, scratch string) (string, error) {
	if file == nil && strings.HasPrefix(name, ownPrefix) {
		return ownFile(store, o.Game, kind, name)
	}
	if file == nil {
		if name != "" && !slices.Contains(shipped, name) && (kind != "circuit" || !oneGenerated.MatchString(name)) {
			return "", input.Bad(suggest.Unknown(kind, name, shipped))
		}
		return name, nil
	}
	ending := strings.ToLower(filepath.Ext(file.Name))
	stem := []rune(unsafeInName.ReplaceAllString(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), "_"))
	if !slices.Contains([]string{".heat", ".json", ".yml"}, ending) {
		ending = ".yaml"
	}
	path := filepath.Join(scratch, kind, cmp.Or(string(stem[:min(len(stem), 40)]), kind)+ending)
	return path, errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, file.Data, 0o600))
}

// A menu is what the set-up offers for a game.
type menu struct {
	Name     string   `json:"name"`
	Circuits []string `json:"circuits"`
	Rules    []string `json:"rules"`
	Garages  []string `json:"garages"`
	Levels   []level  `json:"levels"`
}

func menuOf(game engine.Game) menu {
	return menu{game.Name(), configs.Circuits(game), configs.Presets(game), games.Of(game).Choices["garage"], levelsOf(game)}
}
