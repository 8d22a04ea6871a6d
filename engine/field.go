package engine

// A FieldError says which key of a [Document] is wrong, so that the reader of
// its file can name the line.
type FieldError struct {
	Path  string // keys and list indexes joined by dots, such as "corners.2.at"
	Cause string
}

func (e *FieldError) Error() string { return e.Path + ": " + e.Cause }

// A FitError says why a circuit and a ruleset, each sound by itself, cannot be
// raced together. Its paths are as in a [FieldError].
type FitError struct {
	Circuit, Rules         int    // indexes among the documents given to [Game.Open]
	CircuitPath, RulesPath string // the first is empty if no circuit would do
	Cause                  string
}

func (e *FitError) Error() string { return e.Cause }
