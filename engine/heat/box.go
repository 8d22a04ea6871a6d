package heat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A box counts the special cards that no driver holds, by kind.
type box [maxUpgradeKinds + maxSponsorKinds]int8

// A weather is a tile made ready for racing.
type weather struct {
	Tile
	name   string
	sector Token
}

// fillBox lists the cards, tiles and tokens of the modules in play.
func (f *Figures) fillBox() {
	for _, table := range f.cardTables() {
		copies := 0
		switch garage := f.Modules.Garage; {
		case table.set == sponsorSet:
			copies, f.firstSponsor = f.Sponsors.Copies, len(f.Specials)
		case garage == table.set || garage == "mixed":
			copies = f.Garage.Copies
		}
		for _, name := range f.listed(table.faces) {
			face := table.faces[name]
			if !slices.Contains(f.Without, name) && f.Modules.Has(face.Expansion) {
				f.box[len(f.Specials)] = int8(copies)
			}
			f.Specials = append(f.Specials, Special{name, len(f.Specials), face.IsHeat, f.plainLike(face), face.symbols()})
		}
	}
	if !f.Modules.Weather {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(f.Weather)) {
		if tile := f.Weather[name]; !slices.Contains(f.Without, name) {
			f.tiles = append(f.tiles, weather{tile, name, Token(slices.Index(tokenNames[:], tile.Sector))})
		}
	}
	for token := LimitPlus1; token <= weatherToken; token++ {
		f.tokens = append(f.tokens, slices.Repeat([]Token{token}, f.RoadTokens[token.String()])...)
	}
	for _, name := range f.Championship.RoadTokens {
		f.fixedTokens = append(f.fixedTokens, Token(slices.Index(tokenNames[:], name)))
	}
}

// fixedTile is the index among the tiles of the one that a season's race names, or -1.
func (f *Figures) fixedTile() int {
	return slices.IndexFunc(f.tiles, func(w weather) bool { return w.name == f.Championship.Weather })
}

func (f *Figures) plainLike(face Face) (like Card) {
	switch {
	case face.IsHeat:
		return Heat
	case face.Plus == 1 && slices.Max(face.Speed) == 0:
		return Stress
	}
	speed := (slices.Min(face.Speed) + slices.Max(face.Speed) + face.Plus*(f.FastestFlip+1)) / 2
	for c, number := range f.Speeds {
		if number > 0 && number <= speed {
			like = Card(c)
		}
	}
	return like
}

func total(counts []int8) (sum int) {
	for _, n := range counts {
		sum += int(n)
	}
	return sum
}

// drawKind takes a random card from the box, of the kinds from first up to end.
func (r *race) drawKind(first, end int) (kind int8, ok bool) {
	left := total(r.Box[first:end])
	if left == 0 {
		return 0, false
	}
	kind = int8(first)
	for i := r.RNG.IntN(left); i >= int(r.Box[kind]); kind++ {
		i -= int(r.Box[kind])
	}
	r.Box[kind]--
	return kind, true
}

// drawUpgrade takes one from the box or, if that has run out, of those that had left the game (X7).
func (r *race) drawUpgrade() (kind int8, ok bool) {
	upgrades := r.Box[:r.rules.firstSponsor]
	if total(upgrades) == 0 {
		out := r.cardsOut()
		for kind := range upgrades {
			upgrades[kind] = r.rules.box[kind] - int8(out[kind])
		}
	}
	return r.drawKind(0, len(upgrades))
}

// cardsOut counts, by kind, the special cards that drivers own or the draft offers.
func (r *race) cardsOut() (counts [len(box{})]int) {
	for i := range r.Kits {
		k := &r.Kits[i]
		for card := range k.Owned.Each() {
			counts[k.Kinds[card.First()]]++
		}
	}
	for _, kind := range r.Draft.market() {
		counts[kind]++
	}
	return counts
}

func (r *race) drawSponsor() (kind int8, ok bool) {
	return r.drawKind(r.rules.firstSponsor, len(r.rules.Specials))
}

// takeOver gives the drivers the cards that they kept from the race before (H38).
func (f *Figures) takeOver(setup *engine.Setup, kits *[engine.MaxCars]kit, left *box) error {
	for seat, names := range setup.Handover.Cards {
		for _, name := range names {
			kind := slices.IndexFunc(f.Specials, func(s Special) bool { return s.Name == name })
			if kind < 0 || left[kind] == 0 || !setup.Pilots[seat].Plays() && !setup.Pilots[seat].Drafts {
				return fmt.Errorf("seat %d cannot bring the card %q: these rules have none for it", seat, name)
			}
			left[kind]--
			room := SponsorSlots
			if kind < f.firstSponsor {
				room = 1<<max(f.Championship.Race-1, 0) - 1
			}
			if kits[seat].gain(int8(kind), room) == 0 {
				return fmt.Errorf("seat %d brings more cards than it can have by now", seat)
			}
		}
	}
	return nil
}

func (r *race) Kept(seat int) (names []string) {
	k := &r.Kits[seat]
	for card := range k.Owned.Each() {
		names = append(names, r.special(k, card).Name)
	}
	return names
}
