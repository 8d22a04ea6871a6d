package encoder

import (
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// farSight is the spaces ahead that farFeatures cover. A plan has at least so many before any lap that it leaves out.
const farSight = planSpaces / 2

// farFeatures describe the road beyond the next corners. A place is worth more than its time where the road ahead is slow, and so hard to pass on.
type farFeatures struct {
	// FarTime is the sixteenths of a round by which each stretch of the road takes longer than usual.
	FarTime [10]int8 `per:"12" of:"6 12 18 24 30 36 42 48 54 60"`
	// FarHeat is what one Heat is worth so many spaces on, in 64ths of a round.
	FarHeat [3]int8 `per:"12" of:"12 24 42"`

	// Within sight and short of the finish: the corners, those with a limit of 3 or less, and the spaces of each kind.
	FarCorners, FarHairpins int8    `per:"3"`
	FarSurface              [4]int8 `per:"10" of:"flood tunnel race_line_gravel outside_gravel"`

	OutsideGravelAhead [2]int8 `per:"8" of:"near length"`
}

// describeFar returns the features of each distance to go that a plan covers.
func describeFar(p *plan) []farFeatures {
	const stretch, hairpin = farSight / len(farFeatures{}.FarTime), 3
	all, t, half := make([]farFeatures, p.spaces+1), p.track, p.engines/2
	for toGo := range all {
		f := &all[toGo]
		for i := 0; i < len(f.FarTime) && toGo > i*stretch; i++ {
			time := p.time(toGo-i*stretch, usualGear, half) - p.time(toGo-(i+1)*stretch, usualGear, half)
			f.FarTime[i] = layout.Clip((int(time)-stretch*roundTime/usualSpaces)/sixteenth, 48)
		}
		for i, on := range [...]int{12, 24, 42} {
			f.FarHeat[i] = layout.Clip(int(p.time(toGo-on, usualGear, max(0, half-1))-p.time(toGo-on, usualGear, half))/(roundTime/64), 48)
		}
		for line := t.NextLine(-toGo); line.At <= min(0, farSight-toGo); line = t.NextLine(line.At) {
			f.FarCorners, f.FarHairpins = f.FarCorners+1, f.FarHairpins+layout.Flag(line.Limit <= hairpin)
		}
		for on := range min(toGo, farSight) {
			space := t.Space(on - toGo)
			for i, is := range [...]bool{t.IsFlooded(space), t.InTunnel(space), t.OnGravel(space, 0), t.OnGravel(space, 1)} {
				f.FarSurface[i] += layout.Flag(is)
			}
		}
		f.OutsideGravelAhead = nextStretch(t, -toGo, func(space int) bool { return t.OnGravel(space, 1) })
	}
	return all
}
