package layout

// Leads are features that rank rivals by when they would finish.
type Leads struct {
	RivalsSooner   int8 `per:"3"`
	BehindSoonest  int8 `per:"16"` // negative for the car's own lead
	BehindPrevious int8 `per:"16"`
	AheadOfNext    int8 `per:"16"`
}

const nearLead = 32

// NoLeads is for a car without rivals.
func NoLeads() Leads { return Leads{0, -2 * nearLead, nearLead, nearLead} }

// Add counts a rival that would finish so much sooner than the car.
func (l *Leads) Add(sooner int) {
	lead := Clip(sooner, 2*nearLead)
	if l.BehindSoonest = max(l.BehindSoonest, lead); lead > 0 {
		l.RivalsSooner++
		l.BehindPrevious = min(l.BehindPrevious, lead)
	} else {
		l.AheadOfNext = min(l.AheadOfNext, -lead)
	}
}
