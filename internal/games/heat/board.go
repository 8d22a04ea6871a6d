package heat

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var printing = adapter.Board{CarLength: 30, CarWidth: 15, Draw: drawToScale, Cards: ownCards}

func drawToScale(circuit engine.Document, lane float64) *drawing.Picture {
	track := circuit.(*heat.Circuit).Standard()
	p := painter{drawing.NewToScale(title(track), plan(track, lane)), track, lane}
	p.road()
	for space := range track.Spaces {
		at := float64(space) + 0.5
		next := track.Corners[max(0, slices.IndexFunc(track.Corners, func(k heat.Corner) bool { return k.At > space }))]
		p.Label(at, -lane-0.25, 9, drawing.Ink, (next.At-space-1+track.Spaces)%track.Spaces)
		if fromLine := track.Spaces - space; 2*fromLine <= engine.MaxCars+1 {
			p.gridSlots(at, 2*fromLine-1)
		} else {
			p.Label(at, -lane/2, 4.5, drawing.Ink, space)
		}
	}
	p.lines()
	p.Key = append([]string{
		p.figures(),
		"Each space has two spots. The race line is the one with the green edge.",
		"The numbers in white before the chequered line are the grid. The arrow shows the way.",
		"A red line is a corner, and the ring on its post is its speed limit. A corner marked chicane shares the road token of the one before.",
		"The numbers beside the road count the spaces left before the next corner line. The small ones on it are the spaces' numbers in Pitwall.",
		"A dashed gold line is the Legends line of a corner ahead.",
	}, p.marks(
		"From a space with a gold chevron, an aggressive Legend may cross one more corner line; from one with two, two more.",
		"Blue spaces with waves are flooded: shifting down from one costs more Heat.",
		"Dark spaces between walls are a tunnel, in which a driver cannot discard.",
		"Sandy spots with dots are gravel: a car that ends its turn on one pays Heat, if it has any.",
	)...)
	return p.Picture
}

// gridSlots numbers the two spots of a space, the race line first (H2).
func (p painter) gridSlots(at float64, first int) {
	for slot := first; slot <= min(first+1, engine.MaxCars); slot++ {
		offset := p.lane * (0.5 - float64(slot-first))
		p.Dot(at, offset, 7, drawing.Paper)
		p.Label(at, offset, 10, drawing.Ink, slot)
	}
}

func ownCards(published, ruleset engine.Document, cars int) []adapter.Card {
	box, r := published.(*heat.Rules), ruleset.(*heat.Rules)
	return slices.Concat(
		deckCards(box, r, cars),
		faceCards("Basic upgrade", box.Garage.Basic, r.Garage.Basic, box.Garage.Copies, r.Garage.Copies),
		faceCards("Advanced upgrade", box.Garage.Advanced, r.Garage.Advanced, box.Garage.Copies, r.Garage.Copies),
		faceCards("Sponsor", box.Sponsors.Cards, r.Sponsors.Cards, box.Sponsors.Copies, r.Sponsors.Copies),
		weatherCards(box, r), legendCards(box, r),
	)
}

func deckCards(box, r *heat.Rules, cars int) (cards []adapter.Card) {
	lacking := map[[2]string]int{} // in each deck, by kind and face
	for sign, rules := range map[int]*heat.Rules{1: r, -1: box} {
		for _, speed := range rules.Deck.SpeedCards {
			lacking[[2]string{"Speed card", fmt.Sprint(speed)}] += sign * rules.Deck.Copies
		}
		for _, face := range rules.Deck.StartingUpgrades {
			lacking[[2]string{"Starting upgrade", words.Capital(face)}] += sign
		}
	}
	for _, card := range slices.SortedFunc(maps.Keys(lacking), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if n := lacking[card]; n > 0 {
			cards = append(cards, adapter.Card{Kind: card[0], Figure: card[1], Lines: []string{fmt.Sprint(n, " more in each deck.")}, Copies: n * cars})
		}
	}
	return cards
}

func faceCards(kind string, box, faces map[string]heat.Face, boxCopies, copies int) (cards []adapter.Card) {
	for _, name := range slices.Sorted(maps.Keys(faces)) {
		face, lacking := faces[name], copies
		if reflect.DeepEqual(face, box[name]) {
			lacking -= boxCopies
		}
		figure := strings.Join(lists.Map(face.Speed, strconv.Itoa), "/")
		if face.IsHeat {
			figure = "Heat"
		}
		if lacking > 0 {
			cards = append(cards, adapter.Card{Kind: kind, Name: words.Spaced(name), Figure: figure, Lines: symbolLines(face), Copies: lacking})
		}
	}
	return cards
}

func symbolLines(f heat.Face) (lines []string) {
	once := map[bool]int{true: 1}
	for _, symbol := range []struct {
		n    int
		text string
	}{
		{f.Plus, "Flip # more for speed."}, {f.Heat, "Pay # Heat."}, {f.Scrap, "Scrap # from your deck."}, {f.Limit, "Corner limits change by #."},
		{f.Cooldown, "You may cool down #."}, {f.SuperCool, "You may super cool #."}, {f.ReduceStress, "You may discard # Stress."}, {f.Salvage, "You may salvage #."},
		{f.Slipstream, "You may slipstream # further."}, {f.Draft, "You may draft #."}, {once[f.ExtraSlipstream], "You may slipstream once more."},
		{once[f.DirectPlay], "Direct play."}, {once[f.Accelerate], "You may accelerate."}, {once[f.Refresh], "You may refresh this card."},
	} {
		if symbol.n != 0 {
			lines = append(lines, strings.Replace(symbol.text, "#", fmt.Sprint(symbol.n), 1))
		}
	}
	return lines
}

func weatherCards(box, r *heat.Rules) (cards []adapter.Card) {
	for _, name := range slices.Sorted(maps.Keys(r.Weather)) {
		tile := r.Weather[name]
		if tile == box.Weather[name] {
			continue
		}
		var lines []string
		for i, n := range []int{tile.Setup.Stress, tile.Setup.Heat, tile.Setup.HeatToDeck, tile.Setup.HeatToDiscard} {
			if format := []string{"Set-up: Stress %+d.", "Set-up: Heat %+d.", "Set-up: %d Heat into the deck.", "Set-up: %d Heat to the discard pile."}[i]; n != 0 {
				lines = append(lines, fmt.Sprintf(format, n))
			}
		}
		cards = append(cards, adapter.Card{Kind: "Weather", Name: words.Spaced(name), Lines: append(lines, "In its sectors: "+words.Spaced(tile.Sector)+"."), Copies: 1})
	}
	return cards
}

// legendCards has the whole deck if any of it is changed, since its cards are drawn face down.
func legendCards(box, r *heat.Rules) (cards []adapter.Card) {
	if reflect.DeepEqual(box.Legends, r.Legends) {
		return nil
	}
	for i, speeds := range r.Legends.Cards {
		card := adapter.Card{Kind: "Legends", Name: fmt.Sprint("card ", i+1), Copies: 1}
		for seat, speed := range speeds {
			card.Lines = append(card.Lines, fmt.Sprintf("Seat %d: speed %d, diamond %d", seat+1, speed, r.Legends.DiamondBySpeed[speed]))
		}
		cards = append(cards, card)
	}
	return cards
}
