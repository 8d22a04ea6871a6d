package heat

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A symbol is one that special cards show (H31 to H33, X10 to X13). In its texts, # stands for the card's number.
type symbol struct {
	number     func(*heat.Special) int16
	note, help string
}

var symbols = []symbol{
	{func(s *heat.Special) int16 { return s.Plus }, "flip #", "Flip (+): turn cards from your deck until a 1 to 4 shows, and add it to your speed."},
	{func(s *heat.Special) int16 { return s.Heat }, "pay # Heat", "Pay: the Heat is due as the card is revealed. If the engine cannot pay, the card is discarded and a flip takes its place."},
	{func(s *heat.Special) int16 { return s.Scrap }, "scrap #", "Scrap: so many cards must go from the top of your deck to your discards."},
	{func(s *heat.Special) int16 { return s.Cooldown }, "cool #", "Cool: return so many more Heat cards to the engine this turn."},
	{func(s *heat.Special) int16 { return s.SuperCool }, "super cool #", "Super cool: move up to so many Heat cards from your discards to the engine."},
	{func(s *heat.Special) int16 { return s.ReduceStress }, "shed # Stress", "Shed: discard up to so many Stress cards from your hand."},
	{func(s *heat.Special) int16 { return s.Salvage }, "salvage #", "Salvage: shuffle up to so many of your discards into your deck."},
	{func(s *heat.Special) int16 { return max(s.Limit, 0) }, "limit +#", "Limit: every corner's limit changes by so much for you, this turn."},
	{func(s *heat.Special) int16 { return max(-s.Limit, 0) }, "limit −#", "Limit: every corner's limit changes by so much for you, this turn."},
	{func(s *heat.Special) int16 { return int16(s.Slipstreams.Most()) }, "slipstream +#", "Slipstream +: your slipstream may be so much longer this turn."},
	{func(s *heat.Special) int16 { return s.ExtraSlipstream }, "extra slipstream", "Extra slipstream: slipstream once more, from where the last one ended."},
	{func(s *heat.Special) int16 { return s.Draft }, "draft #", "Draft: close a gap of up to so many spaces to the car ahead. It adds no speed."},
	{func(s *heat.Special) int16 { return s.DirectPlay }, "direct play", "Direct play: it can also be played from your hand after you have moved, on top of your gear's cards."},
	{func(s *heat.Special) int16 { return s.Accelerate }, "accelerate", "Accelerate: you may add one speed for each flip of this turn, all or none."},
	{func(s *heat.Special) int16 { return s.Refresh }, "refresh", "Refresh: at the end of the turn it may go on top of your deck, to be drawn again at once."},
}

func specialNamed(rules *heat.Figures, name string) *heat.Special {
	if i := slices.IndexFunc(rules.Specials, func(s heat.Special) bool { return s.Name == name }); i >= 0 {
		return &rules.Specials[i]
	}
	return nil
}

func cardNamed(rules *heat.Figures, name string) display.Card {
	switch s := specialNamed(rules, name); {
	case name == "S":
		return display.Card{Name: name, Title: "Stress", Face: "?", Note: "Stress"}
	case name == "H":
		return display.Card{Name: name, Title: "Heat", Face: "H", Note: "Heat"}
	case s != nil:
		return special(s)
	}
	return display.Card{Name: name, Title: name, Face: name}
}

func special(s *heat.Special) display.Card {
	if s.IsHeat {
		return display.Card{Name: s.Name, Title: "Extra Heat", Face: "H", Note: "one more Heat card in the deck"}
	}
	speeds := strings.Join(lists.Map(slices.Collect(s.Speeds.Each()), strconv.Itoa), "/")
	if s.Plus > 0 {
		speeds = strings.TrimPrefix(speeds, "0") + strings.Repeat("+", int(s.Plus))
	}
	var notes []string
	for _, symbol := range symbols {
		if n := symbol.number(s); n != 0 {
			notes = append(notes, strings.Replace(symbol.note, "#", fmt.Sprint(n), 1))
		}
	}
	return display.Card{Name: s.Name, Title: specialTitle(s.Name, speeds), Face: speeds, Note: words.Joined(notes...)}
}

var speedInName = regexp.MustCompile(`(_(\d+|plus|to))+(_|$)`)

// specialTitle puts the card's face where its name spells that out, so that body_2_cool is "Body 2 (cool)".
func specialTitle(name, face string) string {
	parts := speedInName.Split(name, 2)
	title := words.Capital(strings.Replace(words.Spaced(parts[0]), "rpm", "RPM", 1)) + " " + face
	if len(parts) > 1 && parts[1] != "" {
		title += " (" + words.Spaced(parts[1]) + ")"
	}
	return title
}

func titlesOf(rules *heat.Figures, names []string) []string {
	return lists.Map(names, func(name string) string { return cardNamed(rules, name).Title })
}

// cardsText reads as in "2, 2 and Stress".
func cardsText(rules *heat.Figures, names []string) string {
	return words.Listed(titlesOf(rules, names)...)
}

// helpFor explains each symbol on some cards, once.
func helpFor(rules *heat.Figures, names []string) (help []string) {
	if slices.Contains(names, "S") {
		help = append(help, "Stress (?): when it is played, cards are turned from your deck until a 1 to 4 shows, and that is its speed.")
	}
	for _, symbol := range symbols {
		if slices.ContainsFunc(names, func(name string) bool { s := specialNamed(rules, name); return s != nil && symbol.number(s) != 0 }) {
			help = append(help, symbol.help)
		}
	}
	return slices.Compact(help)
}
