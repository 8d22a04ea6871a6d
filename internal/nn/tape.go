package nn

import (
	"reflect"

	G "gorgonia.org/gorgonia"
)

// newTape compiles a graph, and returns the function that runs it once.
func newTape(g *G.ExprGraph) func() error {
	vm := G.NewTapeMachine(g)
	return bindProgram(vm.Run, vm.Prog())
}

// bindProgram runs a program on the caller's goroutine. RunAll locks the thread and
// starts a goroutine, which takes longer than a small batch does. The machine's
// Run method does neither, but its argument's type and the field that holds one
// are unexported. Should a new gorgonia change that field, this panics in every test.
func bindProgram[Fragment any](run func(Fragment) error, program any) func() error {
	field := reflect.ValueOf(program).Elem().FieldByName("instructions")
	instructions := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(Fragment)
	return func() error { return run(instructions) }
}
