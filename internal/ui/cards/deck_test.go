package cards

import (
	"cmp"
	"fmt"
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
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
)

// A row is one line of a printed card. The second of each pair is under CORNER.
type row struct {
	figure, change [2]int
	risk           bool
}

type cornerLine struct {
	at, zone, speed, pace, last int
	link                        bool
}

// players have the printed pages, the board, and which card came up. They never see the deck's file.
type players struct {
	cards       [][]row
	figures     map[string]int
	leftOut     []int
	corners     []cornerLine // of the whole race
	lap, finish int

	cars  board
	gauge [engine.DefaultCars]int
	round int
	// order has the seats as they move in this round of Heat.
	order []int
	seen  map[string]int
}

func numberIn(text string) int { return want.Must(strconv.Atoi(strings.Replace(text, "−", "-", 1))) }

func readPages(t *testing.T, file []byte, paper string, lap, finish int) *players {
	t.Helper()
	p, pages := &players{figures: map[string]int{}, lap: lap, finish: finish, seen: map[string]int{}}, pagesOf(file)
	var brief string
	for _, face := range cut(pages[1:len(pages)-1], paper) {
		switch _, rows, isCard := strings.Cut(face, "CAR STRAIGHT CORNER "); {
		case isCard:
			p.cards = append(p.cards, readRows(t, pages, paper, len(p.cards), rows))
		case strings.Contains(face, "Reference"):
			brief = face
		case strings.Contains(face, "ZONE SPEED"):
			p.readCircuitCard(face)
		}
	}
	titles := func(text string) []string { return regexp.MustCompile(`\b[1-6] [A-Z][a-z]+\.`).FindAllString(text, -1) }
	want.Equal(t, "the reference card's steps", titles(brief), titles(textOf(pages[0]))[:6])
	want.Equal(t, "the sheet's steps", len(titles(brief)), 6)
	return p
}

// readRows tells a card's columns apart by where their words stand.
func readRows(t *testing.T, pages [][]word, paper string, card int, text string) (rows []row) {
	t.Helper()
	left, top := (sizes[paper][0]-189)/2+63*float64(card%3), (sizes[paper][1]+264)/2-88*float64(card%9/3)
	for _, w := range pages[1+card/9] {
		x, y := w.x-left, top-w.y
		switch last := len(rows) - 1; {
		case x < 0 || x >= 63 || y < 17 || y >= 88:
		case x < 10:
			rows = append(rows, row{})
		case w.text == "!":
			rows[last].risk = true
		case x < 22, x > 33 && x < 43:
			rows[last].figure[int(x)/33] = numberIn(w.text)
		default:
			rows[last].change[int(x)/33] = numberIn(w.text)
		}
	}
	want.Equal(t, "the rows of "+text, len(rows), 8)
	return rows
}

func (p *players) readCircuitCard(face string) {
	for _, m := range regexp.MustCompile(`([A-Z]{4,}) (\d+) `).FindAllStringSubmatch(strings.Split(face, "CORNER")[0], -1) {
		p.figures[m[1]] = numberIn(m[2])
	}
	if m := regexp.MustCompile(`Leave out cards? (\d+)(?: to (\d+))?`).FindStringSubmatch(face); m != nil {
		for card := numberIn(m[1]); card <= numberIn(cmp.Or(m[2], m[1])); card++ {
			p.leftOut = append(p.leftOut, card)
		}
	}
	for lap := -p.lap; lap <= p.finish; lap += p.lap {
		for _, m := range regexp.MustCompile(`(\d+) \(\d+\) (\d+) (\d+) (\d+) (\d+) (↓)?`).FindAllStringSubmatch(face, -1) {
			p.corners = append(p.corners, cornerLine{lap + numberIn(m[1]), numberIn(m[2]), numberIn(m[3]), numberIn(m[4]), numberIn(m[5]), m[6] != ""})
		}
	}
	p.corners = slices.DeleteFunc(p.corners, func(k cornerLine) bool { return k.at > p.finish })
}

// An aim is where steps 1 to 4 send a car.
type aim struct {
	spaces, barred, second int
	spins                  bool
}

func (p *players) aim(seat, card int) aim {
	const never = 1 << 20
	c, gauge, a := &p.cars[seat], &p.gauge[seat], aim{barred: never, second: never}
	// 1. Base.
	next, lastLap := slices.IndexFunc(p.corners, func(k cornerLine) bool { return k.at > c.at }), p.finish-max(c.at, 0) <= p.lap
	base, column := p.figures["SPRINT"], 0
	if next >= 0 {
		switch k := p.corners[next]; {
		case k.at-c.at <= k.zone:
			base, column = k.speed, 1
		case lastLap:
			base = k.last
		default:
			base = k.pace
		}
	}
	if launch := p.figures["LAUNCH"]; p.round == 1 && launch > 0 && (column == 0 || base > launch) {
		base = launch
	}
	// 2. Card.
	r := p.cards[card-1][seat]
	figure, change, risky, floor := r.figure[column], r.change[column], column == 1 && r.risk, p.figures["RESERVE"]
	// 3. The gauge.
	if lastLap || risky {
		floor = 0
	}
	if change < 0 && *gauge+change < floor {
		figure, change, a.spins = 0, p.figures["LIFT"], risky
		p.seen[map[bool]string{true: "spins", false: "lifts"}[risky]]++
	}
	if *gauge = min(*gauge+change, p.figures["FULL"]); a.spins {
		a.spaces = p.corners[next].at - c.at
		return a
	}
	// 4. Move.
	if a.spaces = max(1, base+figure); p.figures["START"] > 0 && (p.round == 1 || c.lane < 0) {
		a.spaces = min(a.spaces, p.figures["START"])
	} else if p.figures["SECOND"] > 0 && p.round == 2 {
		a.spaces = min(a.spaces, p.figures["SECOND"])
	}
	barred := next
	for open := column == 1; open && barred < len(p.corners); barred++ {
		open = p.corners[barred].link
	}
	if next >= 0 && barred < len(p.corners) {
		a.barred = p.corners[barred].at
	}
	if column == 1 && change < 0 && next+1 < len(p.corners) {
		a.second = p.corners[next+1].at
	}
	a.spaces = min(a.spaces, a.barred-1-c.at)
	return a
}

func (p *players) toll(seat int, isDue bool) {
	if isDue {
		p.gauge[seat] = max(0, p.gauge[seat]-1)
	}
}

func (p *players) turnInHeat(seat, card int, circuit *heat.Circuit) {
	c, a := &p.cars[seat], p.aim(seat, card)
	if a.spins {
		p.cars.advance(c, a.spaces-1, p.lap)
	} else {
		// 5. Traffic.
		p.cars.advance(c, a.spaces, p.lap)
		if slices.Contains(p.order[max(0, len(p.order)-2):], seat) && c.at+1 < a.barred {
			p.cars.advance(c, 1, p.lap)
		}
		near := func(spaces int) bool {
			return p.cars.taken(c, c.at+spaces, 0, p.lap) || p.cars.taken(c, c.at+spaces, 1, p.lap)
		}
		if near(1) && c.at+2 < min(a.barred, p.finish) {
			p.cars.advance(c, 2, p.lap)
			p.seen["slipstreams"]++
		}
		// 6. Tolls.
		p.toll(seat, c.at >= a.second)
	}
	space := (c.at + p.lap) % p.lap
	p.toll(seat, slices.ContainsFunc([][][]int{circuit.Gravel.RaceLine, circuit.Gravel.Outside}[c.lane], func(r []int) bool { return r[0] <= space && space <= r[1] }))
}

func (p *players) beginRound(round int) {
	p.round, p.order = round, nil
	for seat, c := range p.cars {
		if !c.gone {
			p.order = append(p.order, seat)
		}
	}
	slices.SortFunc(p.order, func(a, b int) int { return cmp.Or(p.cars[b].at-p.cars[a].at, p.cars[a].lane-p.cars[b].lane) })
}

type deckView interface {
	DeckCar(seat int) (engine.DeckCar, bool)
}

// follow plays each turn when its card comes up, having compared the car of the turn before with the engine's.
func (p *players) follow(t *testing.T, race engine.Race, circuit engine.Document) (listen func(engine.Event), compare func()) {
	moved, flipped := -1, 0
	compare = func() {
		if moved >= 0 {
			shown, _ := race.View(moved).(deckView).DeckCar(moved)
			want.Equal(t, fmt.Sprint("where seat ", moved, " stands in round ", p.round, ", and its gauge"), []int{race.Standing(moved).Distance, shown.Gauge}, []int{p.cars[moved].at, p.gauge[moved]})
		}
	}
	begin := func(e engine.Event, card int) {
		if moved != e.Seat { // whose gauge has changed already
			compare()
		}
		if moved = e.Seat; e.Round != p.round {
			p.beginRound(e.Round)
			flipped = card
		}
		want.Equal(t, "the round's one card", card, flipped)
		want.NotIn(t, "the cards left out", p.leftOut, card)
	}
	return func(e engine.Event) {
		if e.Round == 0 && e.Seat >= 0 {
			moved, p.round, p.gauge[e.Seat] = -1, 0, p.figures["FULL"]
		}
		switch d := e.Detail.(type) {
		case heat.Event:
			switch d.Kind {
			case heat.Gridded:
				p.cars[e.Seat] = car{at: d.To, lane: d.Lane}
			case heat.DeckRead:
				begin(e, d.Count)
				p.turnInHeat(e.Seat, d.Count, circuit.(*heat.Circuit))
			case heat.Finished:
				p.cars[e.Seat].gone = true
			}
		case formula.Event:
			switch board := circuit.(*formula.Board); d.Kind {
			case formula.Gridded:
				p.cars[e.Seat] = car{lane: board.Grid[d.Number-1]}
			case formula.DeckRead:
				begin(e, d.Number)
				c, a := &p.cars[e.Seat], p.aim(e.Seat, d.Number)
				p.cars.steer(c, a.spaces, a.spins, false, board.Rows, p.finish)
				p.toll(e.Seat, c.at >= a.second)
				c.gone = c.at >= p.finish
			}
		}
	}, compare
}

func TestADeckIsPlayedFromItsPagesAsTheEngineRacesIt(t *testing.T) {
	seen := map[string]int{}
	for i, c := range []struct{ circuit, deck string }{
		{"usa", "5"}, {"italy", "1"}, {"japan", "late-braker"}, {"germany", "closer"}, {"south-africa", "3"}, {"classic", "5"}, {"oval", "2"}, {"classic", "closer"},
	} {
		series, paper := want.Must(env.Open(env.Spec{Circuits: []string{c.circuit}})), pdf.Papers[i%2]
		file := want.Must(automa.Load(series.Spec().Game, c.deck))
		file.Circuits = want.Must((&agents.Fitting{Series: series}).Cards(t.Context(), &file.Design))
		field := want.Must(env.NewField(want.Must(agents.Open(series, slices.Repeat([]string{"automa:" + c.deck}, engine.DefaultCars)...))))
		race, circuit := series.Catalog().NewRaces(1)[0], series.Catalog().Circuits()[0]
		want.NoError(t, race.Reset(series.Setup(1, 0)))
		_, lap := games.Of(series.Catalog().Game()).Drafting.Outline(circuit)
		p := readPages(t, want.Must(PDF(file, series.Catalog(), paper)), paper, lap, race.Length())
		listen, compare := p.follow(t, race, circuit)
		race.Listen(listen)
		for n := range uint64(40) {
			want.NoError(t, field.Race(race, series.Setup(1, n)))
			if compare(); t.Failed() {
				t.Fatalf("in race %d on %s", n, c.circuit)
			}
		}
		for what, count := range p.seen {
			seen[what] += count
		}
	}
	want.Above(t, "the rarest of lifts, spins and slipstreams", min(seen["lifts"], seen["spins"], seen["slipstreams"]), 0)
}
