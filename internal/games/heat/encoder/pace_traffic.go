package encoder

import "github.com/pitwall-rl/pitwall/engine/heat"

// An ending is the time after a move, in some deals.
type ending struct {
	deals dealSet
	time  int32
}

// mostEndings is more than the ways in which a move usually ends. The last takes any further deals too.
const mostEndings = 12

type endings struct {
	of    [mostEndings]ending
	count int
}

func (e *endings) add(in dealSet, time int32) {
	if e.count == mostEndings {
		e.of[mostEndings-1].deals |= in
	} else if in != 0 {
		e.of[e.count], e.count = ending{in, time}, e.count+1
	}
}

// inTraffic is the mean time after a move among the rivals that move first. Adrenaline's space is chosen once they have.
func (p *pacer) inTraffic(s *sheet, speed int) int32 {
	var plain, pushed endings
	p.end(&plain, s, speed)
	sum := int32(0)
	if !p.canPush {
		for _, a := range plain.of[:plain.count] {
			sum += a.deals.size() * a.time
		}
		return sum / deals
	}
	p.end(&pushed, s, speed+1)
	for _, a := range plain.of[:plain.count] {
		for _, b := range pushed.of[:pushed.count] {
			sum += (a.deals & b.deals).size() * min(a.time, b.time)
		}
	}
	return sum / deals
}

// end lists the endings of a move: held back by full spaces, and then with the best slipstream on offer.
func (p *pacer) end(e *endings, s *sheet, speed int) {
	c, at := &p.pack.before, stage{speed: speed, gear: s.gear, engine: s.engine, limit: s.limit}
	for spaces, left := speed, everyDeal; left != 0; spaces-- {
		here := left
		if spaces > 0 {
			here &^= c.two[slotOf(spaces)]
		}
		if left &^= here; here == 0 {
			continue
		}
		at.spaces = spaces
		for lane, in := range p.byLane(spaces, here) {
			if in == 0 {
				continue
			}
			stay, towed := p.stop(at, lane), in&c.tows(slotOf(spaces))
			if towed != 0 {
				in &^= p.endTowed(e, at, s.slipstreams, towed, stay)
			}
			e.add(in, stay)
		}
	}
}

// byLane splits the deals in which a move ends so many spaces on, if the lane matters there.
func (p *pacer) byLane(spaces int, in dealSet) [2]dealSet {
	if track := p.plan.track; p.seesField && track.HasGravel() {
		if space := track.Space(spaces - p.toGo); track.OnGravel(space, 0) != track.OnGravel(space, 1) {
			beside := p.pack.before.one[slotOf(spaces)]
			return [...]dealSet{in &^ beside, in & beside}
		}
	}
	return [...]dealSet{in, 0}
}

// endTowed lists the endings of a slipstream that beat staying, and returns their deals. Cards may add to its length.
func (p *pacer) endTowed(e *endings, at stage, extras heat.Sums, towed dealSet, stay int32) (taken dealSet) {
	from := at.spaces
	if p.rules.Modules.Weather {
		switch p.laid.Sector(p.plan.track, int(p.car.Distance)+from) {
		case heat.NoSlipstream:
			return 0
		case heat.SlipstreamPlus1:
			extras |= extras << 1
		case heat.SlipstreamPlus2:
			extras |= extras << 2
		}
	}
	if p.rules.MustSlipstream {
		stay = forever
	}
	best, least := from, int32(forever)
	for extra := range extras.Each() {
		if at.spaces = from + p.slipLength + extra; at.spaces < p.toGo || p.rules.SlipstreamOverFinish {
			if time := p.stop(at, 0); time < least {
				best, least = at.spaces, time
			}
		}
	}
	for at.spaces = best; at.spaces > from && towed != 0; at.spaces-- {
		free := towed &^ p.pack.before.two[slotOf(at.spaces)]
		towed &^= free
		for lane, in := range p.byLane(at.spaces, free) {
			time := least
			if in != 0 && (at.spaces < best || lane > 0) {
				time = p.stop(at, lane)
			}
			if time < stay {
				e.add(in, time)
				taken |= in
			}
		}
	}
	return taken
}
