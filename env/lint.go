package env

// Lint refuses a setting in the spec's files that contradicts itself, or can have no effect in any
// of the series' races. It is for files that a user has just given, not for copies that Pitwall stored.
func (s *Series) Lint() error { return s.programme.Lint() }
