package cards

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A wording is what the sheets say differently for each game.
type wording struct {
	game, step, limit   string
	setUp, corner, spin string
	traffic, short      string
	boards              []string
}

func wordingFor(catalog engine.Catalog) *wording {
	boards, ok := catalog.(*formula.Catalog)
	if !ok {
		return &wording{
			game: "Heat", step: "space", limit: "limit",
			setUp:   "They hold no cards, pay no Heat, and take neither slipstream nor adrenaline. They move in race order, fill spots and give slipstream, as Legends do.",
			corner:  "Count the spaces to the first one past the next corner line, and read that corner's limit, with any road token. The two lines of a chicane are one corner, with the limit of the line ahead.",
			spin:    "stop on the last space before the line",
			traffic: "The car passes through others. If its space is full it takes the first free spot behind, the race line first.",
			short:   "Full space: stop behind.",
		}
	}
	w := &wording{
		game: "Formula", step: "row", limit: "safe speed",
		setUp:   "They have no gauges, tactic cards or pit stops, and move in the order of their numbers. If another car is blocked by one, its speed is its last move in squares, up to the top speed.",
		corner:  "Count the rows to the next corner's spin-off point, and read the safe speed of its fastest line, in squares: 30 km/h or 20 mph each. A corner that has a way round every corner square does not count.",
		spin:    "leave the track at the spin-off point, unless cars block the way there",
		traffic: "The car changes lanes as any other, and stops on the outermost free square of the furthest row that it can reach, even if that square is a long one. Cars block its way, unless the card says OVERTAKE.",
		short:   "Outermost free square.",
	}
	const mostBoards, mostBends = 3, 16
	for i := range catalog.Circuits() {
		if track := boards.Track(i); len(w.boards) < mostBoards && len(track.Bends) <= mostBends && len(track.Bends) > 0 {
			var bends []string
			for _, b := range track.Bends {
				bends = append(bends, fmt.Sprintf("%d (%d)", b.Row, b.Safe))
			}
			w.boards = append(w.boards, fmt.Sprintf("%.30s: %s.", oneLine(cmp.Or(track.Name, track.ID)), strings.Join(bends, ", ")))
		}
	}
	return w
}

func (w *wording) full() []string {
	return []string{
		"Flip a card for the car. Its open move is the OPEN ROAD number that the car's counter points to.",
		w.corner + " A corner beyond the finish of the race does not count.",
		"If the open move does not reach the corner, make it.",
		fmt.Sprintf("If it does, the corner move is the %s plus the card's figure, but no more than the open move. If that reaches the corner too, make it, "+
			"stopping just before a second corner. On a SPIN card, %s instead.", w.limit, w.spin),
		fmt.Sprintf("If the corner move falls short, move up until WAIT %ss lie between the car and the corner, but move at least 1.", w.step),
		w.traffic,
		fmt.Sprintf("Set the counter by the %ss that the car has really moved. After a spin it is SLOW.", w.step),
	}
}

func (w *wording) brief() []string {
	return []string{
		"Flip a card. Open road: by the counter.",
		"Not reaching the next corner? Move that.",
		fmt.Sprintf("Else take %s ± the figure, at most the open move. Reaches the corner? Move that, or SPIN. Never two corners.", w.limit),
		fmt.Sprintf("Else move up to WAIT %ss before the corner, at least 1.", w.step),
		w.short + " Set the counter; SLOW after a spin.",
	}
}

// example works three turns with the deck's own figures.
func (p *printer) example() (card int, turns []string) {
	card = slices.IndexFunc(p.deck.Cards, func(c engine.AutomaCard) bool { return !c.Spin })
	for i, c := range p.deck.Cards[:len(p.deck.Cards)*2/3] {
		if !c.Spin {
			card = i
		}
	}
	c, w := &p.deck.Cards[card], p.words
	open := c.Open(engine.Steady)
	limit := max(1, 1-int(c.Corner), min(3, open-1-int(c.Corner)))
	through := min(open, limit+int(c.Corner))
	for _, corner := range slices.Compact([]int{open + 3, open, max(1, through-1)}) {
		moved, _ := c.Move(engine.Steady, engine.Approach{Corner: corner, Second: engine.NoCorner, Limit: limit})
		why := fmt.Sprintf("The open move of %d does not reach it", open)
		if open >= corner {
			why = fmt.Sprintf("The open move would reach it, so the corner move counts: %d %s, at most %d, is %d. That ", limit, signed(c.Corner), open, through)
			if through >= corner {
				why += "takes the corner"
			} else {
				why += fmt.Sprint("falls short, and WAIT is ", c.Wait)
			}
		}
		turns = append(turns, fmt.Sprintf("A corner with %s %d is %d away. %s. The car moves %d, and its counter is then %s.",
			w.limit, limit, corner, why, moved, paces[p.deck.Counter.After(moved)]))
	}
	return card, turns
}

func (p *printer) ruleSheet() {
	const margin, size, leading = 15.0, 9.5, 4.5
	p.AddPage()
	pageWidth, pageHeight := p.GetPageSize()
	width, y, counter := pageWidth-2*margin, margin, p.counter()
	section := func(title string) {
		p.text(margin, y+2, width, 7, bold, 12, "L", title)
		y += 9
	}
	p.text(margin, y, width, 9, bold, 20, "L", p.title())
	p.text(margin, y+9, width, 5, regular, size, "L", oneLine(p.deck.About))
	y += 14

	section("Set-up")
	y = p.paragraph(margin, y, width, size, leading, fmt.Sprintf("Shuffle the %d cards, and again whenever they run out. One deck drives any number of cars. %s "+
		"Give each a marker on the reference card: that is its counter. It starts on SLOW. A move of %s is SLOW, %s STEADY and %s FAST.",
		len(p.deck.Cards), p.words.setUp, counter[0], counter[1], counter[2]))
	section("A car's turn")
	y = p.steps(margin, y, width, size, leading, p.words.full())
	if len(p.words.boards) > 0 {
		y = p.paragraph(margin, y, width, size, leading, "The corners' rows from the grid, with their safe speeds. "+strings.Join(p.words.boards, " "))
	}

	card, turns := p.example()
	section("A worked example")
	p.SetLineWidth(0.15)
	p.RoundedRect(margin, y, cardWidth, cardHeight, 3, "1234", "D")
	p.card(margin, y, card)
	x := margin + cardWidth + 6
	y = p.paragraph(x, y, pageWidth-margin-x, size, leading, fmt.Sprintf("A car's counter is STEADY, and it flips card %d. What it does depends on the road ahead.", card+1))
	p.steps(x, y+2, pageWidth-margin-x, size, leading, turns)

	y = pageHeight - margin - 5
	p.SetLineWidth(0.3)
	p.Line(x, y, x+50, y)
	for mm := 0.0; mm <= 50; mm += 10 {
		p.Line(x+mm, y-1.5, x+mm, y)
	}
	p.text(x, y+1, pageWidth-margin-x, 4, regular, 8, "L", "Print at actual size: this line is 50 mm. Unofficial, and made with Pitwall.")
}
