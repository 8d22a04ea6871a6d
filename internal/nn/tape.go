//go:build !js

package nn

import (
	"reflect"
	"slices"

	G "gorgonia.org/gorgonia"
)

// newTape compiles a graph, and returns the function that runs it once.
func newTape(g *G.ExprGraph) func() error {
	vm := G.NewTapeMachine(g)
	return bindProgram(vm.Run, vm.Prog())
}

// newForwardPass returns a function that computes a node, which must come of this package's ops alone.
// Unlike a tape machine it allocates nothing, so neither does a race with networks in it.
func newForwardPass(result *G.Node) func() {
	var ops []*op
	var arguments [][]G.Value
	var visit func(n *G.Node) G.Value
	visit = func(n *G.Node) G.Value {
		if n.Op() == nil {
			return n.Value()
		}
		o := n.Op().(*op)
		if !slices.Contains(ops, o) {
			var in []G.Value
			for _, input := range o.inputs {
				in = append(in, visit(input))
			}
			ops, arguments = append(ops, o), append(arguments, in)
		}
		return o.output
	}
	visit(result)
	return func() {
		for i, o := range ops {
			o.run(arguments[i])
		}
	}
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
