// Package progress lets slow work report how far it is, and learn that it should stop, through its context.
package progress

import "context"

// A Func is told what is being done, and the share of it that is done, from 0 to 1.
// It is called often and from any goroutine, so it must be quick.
type Func func(what string, share float64)

type key struct{}

// With returns a context whose slow work reports to f. For a nil f it returns ctx.
func With(ctx context.Context, f Func) context.Context {
	if f == nil {
		return ctx
	}
	return context.WithValue(ctx, key{}, f)
}

// Report tells the context's [Func], if it has one, and returns the context's error.
func Report(ctx context.Context, what string, share float64) error {
	if f, ok := ctx.Value(key{}).(Func); ok {
		f(what, share)
		yield()
	}
	return ctx.Err()
}
