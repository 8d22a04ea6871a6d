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

// With counts a rival that would finish so much sooner than the car. It takes no branch, since that could not be predicted.
func (l Leads) With(sooner int) Leads {
	lead := max(-2*nearLead, min(sooner, 2*nearLead))
	// Read as unsigned, a lead of the other sign is too large to count.
	return Leads{
		l.RivalsSooner + Flag(lead > 0), int8(max(int(l.BehindSoonest), lead)),
		int8(min(uint(l.BehindPrevious-1), uint(lead-1)) + 1), int8(min(uint(l.AheadOfNext), uint(-lead))),
	}
}
