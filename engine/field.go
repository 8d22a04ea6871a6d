package engine

// A FieldError says which key of a [Document] is wrong, so that the reader of
// its file can name the line.
type FieldError struct {
	Path  string // keys and list indexes joined by dots, such as "corners.2.at"
	Cause string
}

func (e *FieldError) Error() string { return e.Path + ": " + e.Cause }
