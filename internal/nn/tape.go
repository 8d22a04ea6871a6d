package nn

import (
	"reflect"

	G "gorgonia.org/gorgonia"
)

// newTape compiles a graph, and returns the function that runs it once.
func newTape(g *G.ExprGraph) func() error {
	vm := G.NewTapeMachine(g)
	if run, ok := direct(vm.Run, vm.Prog()); ok {
		return run
	}
	return func() error {
		vm.Reset() // without it, RunAll does nothing
		return vm.RunAll()
	}
}

// direct runs a program on the caller's goroutine. RunAll locks the thread and
// starts a goroutine, which takes longer than a small batch does. The machine's
// Run method does neither, but its argument's type and the field that holds one
// are unexported.
func direct[Fragment any](run func(Fragment) error, program any) (func() error, bool) {
	field := reflect.ValueOf(program).Elem().FieldByName("instructions")
	if !field.IsValid() || field.Type() != reflect.TypeFor[Fragment]() {
		return nil, false
	}
	instructions := *(*Fragment)(field.Addr().UnsafePointer())
	return func() error { return run(instructions) }, true
}
