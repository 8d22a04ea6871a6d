package search

import "fmt"

// Fingerprint implements [env.Fingerprinter].
func (d *driver) Fingerprint() string {
	if d.budget.Time > 0 {
		return fmt.Sprintf("search:%s@%v", d.prior.Fingerprint(), d.budget.Time)
	}
	return fmt.Sprintf("search:%s@%d", d.prior.Fingerprint(), d.budget.Rollouts)
}
