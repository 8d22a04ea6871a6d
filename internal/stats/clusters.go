package stats

// Clusters are sums for a rate whose trials come in independent clusters, such as the races
// of one deal. The sums of two sets of whole clusters add up field by field. The zero value is ready.
type Clusters struct {
	Count, Hits, Tries                     int64
	SquaredHits, HitsByTries, SquaredTries int64
}

// Add takes one cluster. An empty one is ignored.
func (c *Clusters) Add(hits, tries int64) {
	if tries > 0 {
		*c = Clusters{c.Count + 1, c.Hits + hits, c.Tries + tries, c.SquaredHits + hits*hits, c.HitsByTries + hits*tries, c.SquaredTries + tries*tries}
	}
}

// Interval returns Wilson's interval for the number of independent trials that the clusters are worth.
// It lies within 0 to 1, and holds the rate seen.
func (c Clusters) Interval(confidence float64) (low, high float64) {
	z := normalQuantile(confidence)
	return c.Bound(-z), c.Bound(z)
}

// Bound returns the end of an interval that lies z standard errors from the rate seen.
func (c Clusters) Bound(z float64) float64 {
	if c.Count == 0 {
		return wilsonBound(0.5, 1e-18, z)
	}
	count, tries, squaredTries := float64(c.Count), float64(c.Tries), float64(c.SquaredTries)
	rate, share := float64(c.Hits)/tries, 1.0
	if c.Count > 1 && c.Hits > 0 && c.Hits < c.Tries {
		residuals := float64(c.SquaredHits) - 2*rate*float64(c.HitsByTries) + rate*rate*squaredTries
		seen := max(0, residuals) * count / (count - 1) / (squaredTries * rate * (1 - rate))
		share = min(1, varianceShare(seen, count*rate*(1-rate)))
	}
	return wilsonBound(rate, tries*tries/squaredTries/share, z)
}

// varianceShare estimates a variance as a share of what it would be if the trials of a cluster always agreed.
// With little information (for a rate, clusters × p × (1−p)) the share seen is often far too small, so a prior
// pulls it to 1. The prior's weight was chosen for coverage, in simulations like those of the tests.
func varianceShare(seen, information float64) float64 {
	prior := 0.4 / (1 + information)
	return (seen*information + prior) / (information + prior)
}
