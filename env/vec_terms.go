package env

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/games/content"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A Fingerprinter is a [Driver] that a saved [Vec] knows by its contents. Any other is known by its entrant's name.
type Fingerprinter interface {
	// Fingerprint is a short text, equal for drivers that play alike.
	Fingerprint() string
}

// terms are the conditions that a Vec races under. Their tags are part of a saved Vec.
type terms struct {
	Game      string   `json:"game"`
	Circuits  string   `json:"circuits"` // a digest
	Rules     string   `json:"rules"`    // a digest
	Cars      []int    `json:"cars"`
	Laps      int      `json:"laps"`
	MaxRounds int      `json:"max_rounds"`
	Seats     []string `json:"seats"`
	// Shipped names the circuits, rules and modules if none is a user's file. It lets the save
	// outlive a later release's additions to them, which would change the digests.
	Shipped *Spec `json:"shipped,omitempty"`
}

func (v *Vec) terms() (terms, error) {
	if v.fixedTerms == nil {
		spec, catalog := v.series.spec, v.series.catalog
		circuits, err := content.Digest(catalog.Circuits()...)
		if err != nil {
			return terms{}, err
		}
		rules, err := content.Digest(catalog.Rules()...)
		if err != nil {
			return terms{}, err
		}
		v.fixedTerms = &terms{Game: spec.Game, Circuits: circuits, Rules: rules, Cars: spec.Cars, Laps: spec.Laps, MaxRounds: spec.MaxRounds}
		if !slices.ContainsFunc(slices.Concat(spec.Circuits, spec.Rules, []string{spec.Season}), safefile.Exists) {
			spec.Cars, spec.Laps, spec.MaxRounds, spec.Encoding = nil, 0, 0, ""
			v.fixedTerms.Shipped = &spec
		}
	}
	t, field := *v.fixedTerms, v.workers[0].field
	t.Seats = slices.Repeat([]string{callersSeat}, slices.Max(t.Cars))
	for seat, e := range field.entrants[:min(len(field.entrants), len(t.Seats))] {
		if d, ok := field.runner.Driver(seat).(Fingerprinter); ok {
			t.Seats[seat] = d.Fingerprint()
		} else if !e.Pilot.Plays() {
			t.Seats[seat] = pilotText(e.Pilot)
		} else if e.NewDriver != nil {
			t.Seats[seat] = e.Name
		}
	}
	return t, nil
}

const callersSeat = "the caller"

func pilotText(p engine.Pilot) string {
	switch {
	case p.Automa != nil:
		return deckText(p.Automa)
	case p.Deck != nil:
		return deckText(p.Deck)
	case p.Legend && p.Bonus != 0:
		return fmt.Sprintf("legend%+d", p.Bonus)
	case p.Legend:
		return "legend"
	}
	return "a driver"
}

func deckText(deck any) string {
	text, _ := json.Marshal(deck) // it has only numbers and booleans
	sum := sha256.Sum256(text)
	return fmt.Sprintf("automa %x", sum[:4])
}

// admit says how the terms of a save differ from the Vec's own.
func (v *Vec) admit(saved *terms) error {
	own, err := v.terms()
	sameNames := own.Shipped != nil && fmt.Sprint(own.Shipped) == fmt.Sprint(saved.Shipped)
	switch {
	case err != nil:
		return err
	case saved.Game != own.Game:
		return fmt.Errorf("the races were saved in %s, not in %s", saved.Game, own.Game)
	case saved.Circuits != own.Circuits && !sameNames:
		return fmt.Errorf("the races were saved on other circuits than %s", v.series.circuitsText())
	case saved.Rules != own.Rules && !sameNames:
		return fmt.Errorf("the races were saved under other rules or modules than these (%s)", strings.Join(v.series.spec.Rules, ", "))
	case !slices.Equal(saved.Cars, own.Cars):
		return fmt.Errorf("the races were saved with %v cars, not %v", saved.Cars, own.Cars)
	case !v.series.isAsLong(saved.Laps, own.MaxRounds):
		return fmt.Errorf("the races were saved with laps: %s, not %s", orDefault(saved.Laps), orDefault(own.Laps))
	case !v.series.isAsLong(own.Laps, saved.MaxRounds):
		return fmt.Errorf("the races were saved with max_rounds: %s, not %s", orDefault(saved.MaxRounds), orDefault(own.MaxRounds))
	case !slices.Equal(saved.Seats, own.Seats):
		return fmt.Errorf("the races were saved with other opponents: the seats had %s, not %s", strings.Join(saved.Seats, ", "), strings.Join(own.Seats, ", "))
	}
	return nil
}

func orDefault(n int) string {
	if n == 0 {
		return "the default"
	}
	return fmt.Sprint(n)
}

func (s *Series) circuitsText() string {
	if s.spec.Season != "" {
		return "those of season " + s.spec.Season
	}
	return "these (" + strings.Join(s.spec.Circuits, ", ") + ")"
}

// isAsLong reports whether some laps and a cap on rounds give every race the length and the cap
// that the spec's do, as they may where one states what the other leaves to the default.
func (s *Series) isAsLong(laps, maxRounds int) bool {
	if laps == s.spec.Laps && maxRounds == s.spec.MaxRounds {
		return true
	}
	races := s.catalog.NewRaces(2)
	for circuit := range s.catalog.Circuits() {
		for rules := range s.catalog.Rules() {
			own := engine.Setup{Circuit: circuit, Rules: rules, Cars: s.spec.Cars[0], Laps: s.spec.Laps, MaxRounds: s.spec.MaxRounds}
			other := own
			other.Laps, other.MaxRounds = laps, maxRounds
			if races[0].Reset(own) != nil || races[1].Reset(other) != nil || outlineOf(races[0]) != outlineOf(races[1]) {
				return false
			}
		}
	}
	return true
}

// An outline is what a race's state shows of its terms. It is all that a save of version 1 has.
type outline struct {
	circuit, rules, cars, length, roundCap int
	pilots                                 [engine.MaxCars]string
}

func outlineOf(race engine.Race) outline {
	o := outline{cars: race.Cars(), length: race.Length(), roundCap: race.RoundCap()}
	o.circuit, o.rules = race.View(0).Indexes()
	for seat := range o.cars {
		o.pilots[seat] = pilotText(race.Pilot(seat))
	}
	return o
}

// admit says how a saved race differs from the one that the series has under its number.
func (o outline) admit(saved outline) error {
	switch {
	case saved.circuit != o.circuit:
		return fmt.Errorf("the race was saved with other circuits: it is on number %d of its list, not on number %d", saved.circuit+1, o.circuit+1)
	case saved.rules != o.rules:
		return fmt.Errorf("the race was saved with other rules or modules: it is under number %d of its list, not under number %d", saved.rules+1, o.rules+1)
	case saved.cars != o.cars:
		return fmt.Errorf("the race was saved with %d cars, not %d", saved.cars, o.cars)
	case saved.length != o.length:
		return fmt.Errorf("the race was saved with other laps or on another circuit: its length is %d, not %d", saved.length, o.length)
	case saved.roundCap != o.roundCap:
		return fmt.Errorf("the race was saved with max_rounds: %d, not %d", saved.roundCap, o.roundCap)
	case saved.pilots != o.pilots:
		return fmt.Errorf("the race was saved with other opponents: the seats had %s, not %s", strings.Join(saved.pilots[:o.cars], ", "), strings.Join(o.pilots[:o.cars], ", "))
	}
	return nil
}
