package cards

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
)

// A printedDeck is all that a player has.
type printedDeck struct {
	engine.Automa
	sheet string
}

func readBack(t *testing.T, pdf []byte, paper string) (deck printedDeck) {
	t.Helper()
	pages := pagesOf(pdf)
	deck.sheet = textOf(pages[0])
	figures := regexp.MustCompile(`Card (\d+) OPEN ROAD SLOW (\d+) STEADY (\d+) FAST (\d+) AT A CORNER (?:LIMIT|SAFE SPEED) ([+−]\d) OR WAIT (\d)`)
	number := func(text string) int8 { return int8(want.Must(strconv.Atoi(strings.Replace(text, "−", "-", 1)))) }
	for _, face := range cut(pages[1:], paper) {
		if m := regexp.MustCompile(`Reference .* SLOW 0–(\d+) STEADY \S+ FAST (\d+)\+`).FindStringSubmatch(face); m != nil {
			deck.Counter = engine.Counter{SlowUpTo: number(m[1]), FastFrom: number(m[2])}
			continue
		}
		m := figures.FindStringSubmatch(face)
		if m == nil || int(number(m[1])) != len(deck.Cards)+1 {
			t.Fatalf("card %d reads %q", len(deck.Cards)+1, face)
		}
		deck.Cards = append(deck.Cards, engine.AutomaCard{
			Slow: number(m[2]), Steady: number(m[3]), Fast: number(m[4]), Corner: number(m[5]), Wait: number(m[6]),
			Spin: strings.Contains(face, "SPIN"), Overtake: strings.Contains(face, "OVERTAKE"),
		})
	}
	return deck
}

func TestAFirstDesignPrintsTheNumbersOfItsFile(t *testing.T) {
	for _, game := range env.Games() {
		catalog := want.Must(env.Open(env.Spec{Game: game.Name()})).Catalog()
		for level := 1; level <= automa.Levels; level++ {
			file, paper := want.Must(automa.Load(game.Name(), fmt.Sprint("v1-", level))), pdf.Papers[level%2]
			file.First.Cards[0].Corner = -3
			want.Equal(t, fmt.Sprint(game.Name(), level), readBack(t, want.Must(PDF(file, catalog, paper)), paper).Automa, *file.First)
		}
	}
}

// A table is players who know the printed sheets, the board, and which card came up.
type table struct {
	printedDeck
	corners [][3]int // of the whole race: where, the limit, and 1 for a chicane's second line
	cars    board
}

// aim is steps 1 to 5 of the rule sheet.
func (t *table) aim(c *car, card engine.AutomaCard) (spaces int, spins bool) {
	open := int(card.Steady)
	if c.last <= int(t.Counter.SlowUpTo) {
		open = int(card.Slow)
	} else if c.last >= int(t.Counter.FastFrom) {
		open = int(card.Fast)
	}
	next := slices.IndexFunc(t.corners, func(k [3]int) bool { return k[0] > c.at })
	if next < 0 || c.at+open < t.corners[next][0] {
		return open, false
	}
	away, move := t.corners[next][0]-c.at, min(open, t.corners[next][1]+int(card.Corner))
	if move < away {
		return max(1, away-1-int(card.Wait)), false
	}
	if card.Spin {
		return away, true
	}
	for _, second := range t.corners[next+1:] {
		if second[2] == 0 {
			return min(move, second[0]-1-c.at), false
		}
	}
	return move, false
}

func (t *table) moveInHeat(c *car, card engine.AutomaCard, lap int) {
	spaces, spins := t.aim(c, card)
	if spins {
		spaces--
	}
	if c.last = t.cars.advance(c, spaces, lap); spins {
		c.last = 0
	}
}

func (t *table) moveInFormula(c *car, card engine.AutomaCard, rows []string, finish int) {
	spaces, spins := t.aim(c, card)
	t.cars.steer(c, spaces, spins, card.Overtake, rows, finish)
}

func (t *table) readCorners(circuit engine.Document, laps int) {
	for lap := -1; lap <= laps; lap++ { // the grid lies on the lap before the first
		switch c := circuit.(type) {
		case *heat.Circuit:
			for _, k := range c.Corners {
				if at := lap*c.Spaces + k.At; at <= laps*c.Spaces {
					t.corners = append(t.corners, [3]int{at, k.Limit, map[bool]int{true: 1}[k.Chicane]})
				}
			}
		case *formula.Board:
			for _, m := range regexp.MustCompile(`(\d+)\s+\((\d)\)`).FindAllStringSubmatch(t.sheet, -1) {
				if lap >= 0 && lap < laps {
					t.corners = append(t.corners, [3]int{lap*len(c.Rows) + want.Must(strconv.Atoi(m[1])), want.Must(strconv.Atoi(m[2]))})
				}
			}
		}
	}
}

// follow moves the table's cars as the cards come up, and compares each with the engine's.
func (t *table) follow(test *testing.T, race engine.Race, circuit engine.Document, e engine.Event) {
	c := &t.cars[e.Seat]
	compare := func() {
		want.Equal(test, fmt.Sprint("seat ", e.Seat, " in round ", e.Round), race.Standing(e.Seat).Distance, c.at)
	}
	switch d := e.Detail.(type) {
	case heat.Event:
		switch d.Kind {
		case heat.Gridded:
			*c = car{at: d.To, lane: d.Lane}
		case heat.AutomaFlipped:
			t.moveInHeat(c, t.Cards[d.Count-1], circuit.(*heat.Circuit).Spaces)
		case heat.Moved:
			compare()
			want.Equal(test, "the lane", d.Lane, c.lane)
		case heat.Finished:
			c.gone = true
		}
	case formula.Event:
		board := circuit.(*formula.Board)
		switch d.Kind {
		case formula.Gridded:
			*c = car{lane: board.Grid[d.Number-1]}
		case formula.AutomaFlipped:
			t.moveInFormula(c, t.Cards[d.Number-1], board.Rows, race.Length())
		case formula.Drove:
			if c.gone = c.at >= race.Length(); c.lane >= 0 {
				want.Equal(test, "the square", d.To, fmt.Sprint(c.at, "/", c.lane))
			}
		case formula.Spun:
			compare()
			want.Equal(test, "the lane", c.lane, -1)
		case formula.Placed:
			compare()
		}
	}
}

func TestAFirstDesignIsPlayedFromItsPagesAsTheEngineRacesIt(t *testing.T) {
	const laps = 2
	for game, circuits := range map[string][]string{"heat": {"usa", "great-britain", "../../../env/testdata/tiny-heat.yaml", "random:3", "random:8"}, "formula": {"classic", "oval", "random:2"}} {
		for i, circuit := range circuits {
			series, file := want.Must(env.Open(env.Spec{Game: game, Circuits: []string{circuit}, Laps: laps})), want.Must(automa.Load(game, fmt.Sprint("v1-", 1+2*i%automa.Levels)))
			file.First.Cards[3].Spin, file.First.Cards[5].Overtake = true, game == "formula"
			path := filepath.Join(t.TempDir(), "deck.yaml")
			want.NoError(t, os.WriteFile(path, want.Must(file.YAML()), 0o644))
			field := want.Must(env.NewField(want.Must(agents.Open(series, slices.Repeat([]string{"automa:" + path}, engine.DefaultCars)...))))

			players, race, doc, events := table{printedDeck: readBack(t, want.Must(PDF(file, series.Catalog(), "A4")), "A4")}, series.Catalog().NewRaces(1)[0], series.Catalog().Circuits()[0], 0
			players.readCorners(doc, laps)
			race.Listen(func(e engine.Event) { players.follow(t, race, doc, e); events++ })
			for n := range uint64(40) {
				if want.NoError(t, field.Race(race, series.Setup(1, n))); t.Failed() {
					t.Fatalf("in race %d on %s", n, circuit)
				}
			}
			want.Above(t, "events", events, 40*50)
		}
	}
}
