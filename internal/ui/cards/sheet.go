package cards

import (
	"fmt"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type wording struct {
	game string
	adapter.Wording
}

func wordingFor(catalog engine.Catalog) *wording {
	return &wording{words.Capital(catalog.Game().Name()), games.Of(catalog.Game()).Automa.Wording(catalog)}
}

func (w *wording) full() []string {
	return []string{
		"Flip a card for the car. Its open move is the OPEN ROAD number that the car's counter points to.",
		w.Corner + " A corner beyond the finish of the race does not count.",
		"If the open move does not reach the corner, make it.",
		fmt.Sprintf("If it does, the corner move is the %s plus the card's figure, but no more than the open move. If that reaches the corner too, make it, "+
			"stopping just before a second corner. On a SPIN card, %s instead.", w.Limit, w.Spin),
		fmt.Sprintf("If the corner move falls short, move up until WAIT %ss lie between the car and the corner, but move at least 1.", w.Step),
		w.Traffic,
		fmt.Sprintf("Set the counter by the %ss that the car has really moved. After a spin it is SLOW.", w.Step),
	}
}

func (w *wording) brief() []string {
	return []string{
		"Flip a card. Open road: by the counter.",
		"Not reaching the next corner? Move that.",
		fmt.Sprintf("Else take %s ± the figure, at most the open move. Reaches the corner? Move that, or SPIN. Never two corners.", w.Limit),
		fmt.Sprintf("Else move up to WAIT %ss before the corner, at least 1.", w.Step),
		w.ShortTraffic + " Set the counter; SLOW after a spin.",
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
			w.Limit, limit, corner, why, moved, paces[p.deck.Counter.After(moved)]))
	}
	return card, turns
}

func (p *printer) ruleSheet() {
	const margin, size, leading = 15.0, 9.5, 4.5
	p.AddPage()
	pageWidth, pageHeight := p.GetPageSize()
	width, y, counter := pageWidth-2*margin, margin, p.counter()
	section := func(title string) {
		p.TextLine(margin, y+2, width, 7, bold, 12, "L", title)
		y += 9
	}
	p.TextLine(margin, y, width, 9, bold, 20, "L", p.title())
	p.TextLine(margin, y+9, width, 5, regular, size, "L", pdf.OneLine(p.deck.About))
	y += 14

	section("Set-up")
	y = p.Paragraph(margin, y, width, size, leading, fmt.Sprintf("Shuffle the %d cards, and again whenever they run out. One deck drives any number of cars. %s "+
		"Give each a marker on the reference card: that is its counter. It starts on SLOW. A move of %s is SLOW, %s STEADY and %s FAST.",
		len(p.deck.Cards), p.words.SetUp, counter[0], counter[1], counter[2]))
	section("A car's turn")
	y = p.steps(margin, y, width, size, leading, p.words.full())
	if len(p.words.Boards) > 0 {
		y = p.Paragraph(margin, y, width, size, leading, "The corners' rows from the grid, with their safe speeds. "+pdf.OneLine(strings.Join(p.words.Boards, " ")))
	}

	card, turns := p.example()
	section("A worked example")
	p.SetLineWidth(0.15)
	p.RoundedRect(margin, y, cardWidth, cardHeight, 3, "1234", "D")
	p.card(margin, y, card)
	x := margin + cardWidth + 6
	y = p.Paragraph(x, y, pageWidth-margin-x, size, leading, fmt.Sprintf("A car's counter is STEADY, and it flips card %d. What it does depends on the road ahead.", card+1))
	p.steps(x, y+2, pageWidth-margin-x, size, leading, turns)

	p.Ruler(x, pageHeight-margin-5, pageWidth-margin-x)
}
