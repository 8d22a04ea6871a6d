// Package input tells errors in what a user gave from all other failures.
package input

import (
	"errors"
	"fmt"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Bad marks an error, if there is one, as caused by bad input.
func Bad(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Errorf is [fmt.Errorf] for bad input.
func Errorf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// IsBad reports whether bad input caused an error.
func IsBad(err error) bool { return errors.As(err, new(inputError)) }
