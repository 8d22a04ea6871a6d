// Package fault tells errors in what a user gave from all other failures.
package fault

import (
	"errors"
	"fmt"
)

type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// Input marks an error, if there is one, as caused by bad input.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// Inputf is [fmt.Errorf] for bad input.
func Inputf(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// IsInput reports whether bad input caused an error.
func IsInput(err error) bool { return errors.As(err, new(inputError)) }
