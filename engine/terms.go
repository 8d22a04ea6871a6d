package engine

// Terms is what every game's [Race] still knows of the [Setup] that it started from.
type Terms interface {
	// RoundCap is the round after which the race is truncated.
	RoundCap() int
	// Pilot says who moves a seat's car.
	Pilot(seat int) Pilot
}
