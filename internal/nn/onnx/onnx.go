// Package onnx writes a policy network as an ONNX model, with a description in JSON.
package onnx

import (
	"encoding/json"
	"fmt"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
)

// masked is the logit of an illegal action. It is finite, so that a softmax of an empty row gives no NaN.
const masked = -1e9

type port struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Shape []any  `json:"shape"`
	About string `json:"about"`
}

func ports(spec *encoding.Spec) (inputs, outputs []port) {
	return []port{
			{"features", "float32", []any{"batch", len(spec.Features)}, "as the environment gives them: each whole number times its scale"},
			{"tags", "uint8", []any{"batch", "actions", encoding.Columns}, "for each action and column, 0 or 1 plus an index in the column's values; the actions may be all of them, or only the legal ones"},
			{"mask", "bool", []any{"batch", "actions"}, "true for a legal action"},
		}, []port{
			{"logits", "float32", []any{"batch", "actions"}, fmt.Sprint(masked, " where the mask is false; the driver plays the greatest")},
			{"value", "float32", []any{"batch"}, "the reward still to come, by the recipe that trained it"},
			{"win", "float32", []any{"batch"}, "the chance of winning"},
		}
}

// Model returns the file for weights made for an encoding.
func Model(spec *encoding.Spec, w *nn.Weights) []byte {
	g, x := new(graph), "features"
	gemm := func(l nn.Layer, transB int) string {
		rows, columns := l.Dims()
		return g.node(l.Name, "Gemm", []string{x, constant(g, l.Name+".weight", l.Matrix, rows, columns), constant(g, l.Name+".bias", l.Bias, l.Outputs)}, attribute{"transB", transB})
	}
	padded, firsts := withBlanks(w)
	var skipped string
	for _, l := range w.Layers {
		if l.Norm {
			skipped, x = x, g.rmsNorm(l.Name+".norm", x, l.Inputs)
		}
		switch l.Kind {
		case nn.Dense:
			x = g.node(l.Name+".relu", "Relu", []string{gemm(l, 0)})
		case nn.Residual:
			x = g.node(l.Name+".sum", "Add", []string{gemm(l, 0), skipped})
		case nn.Head:
			x = gemm(padded, 1)
		}
	}
	g.node("value", "Gather", []string{x, constant(g, "value.at", []int64{0})}, attribute{"axis", 1})
	g.node("win", "Sigmoid", []string{g.node("odds", "Gather", []string{x, constant(g, "odds.at", []int64{1})}, attribute{"axis", 1})})

	outputOf := g.node("output.of", "Add", []string{g.node("wide", "Cast", []string{"tags"}, attribute{"to", int64s}), constant(g, "firsts", firsts, encoding.Columns)})
	flat := g.node("flat", "Reshape", []string{outputOf, constant(g, "flat.shape", []int64{0, -1}, 2)})
	picked := g.node("picked", "GatherElements", []string{x, flat}, attribute{"axis", 1})
	terms := g.node("terms", "Reshape", []string{picked, constant(g, "terms.shape", []int64{0, -1, encoding.Columns}, 3)})
	sums := g.node("sums", "ReduceSum", []string{terms, constant(g, "sums.axis", []int64{2}, 1)}, attribute{"keepdims", 0})
	g.node("logits", "Where", []string{"mask", sums, constant(g, "masked", []float32{masked})})
	inputs, outputs := ports(spec)
	return g.model(spec.Name, inputs, outputs)
}

// rmsNorm is spelled out, since ONNX has it as one operator only from opset 23.
func (g *graph) rmsNorm(name, x string, width int) string {
	sum := g.node(name+".sum", "ReduceSum", []string{g.node(name+".squares", "Mul", []string{x, x}), constant(g, name+".axis", []int64{1}, 1)})
	mean := g.node(name+".mean", "Div", []string{sum, constant(g, name+".width", []float32{float32(width)})})
	padded := g.node(name+".padded", "Add", []string{mean, constant(g, name+".epsilon", []float32{nn.NormEpsilon})})
	return g.node(name, "Div", []string{x, g.node(name+".root", "Sqrt", []string{padded})})
}

// withBlanks returns the head with an output of 0 before each column, for "no tag", and where those lie.
func withBlanks(w *nn.Weights) (head nn.Layer, firsts []int64) {
	head = nn.Layer{Name: w.Head.Name, Kind: nn.Head, Inputs: w.Head.Inputs}
	taken := 0
	take := func(outputs int) {
		head.Matrix = append(head.Matrix, w.Head.Matrix[taken*head.Inputs:][:outputs*head.Inputs]...)
		head.Bias, taken = append(head.Bias, w.Head.Bias[taken:][:outputs]...), taken+outputs
	}
	take(nn.Shape{}.Outputs())
	for _, tags := range w.Shape.Tags {
		firsts = append(firsts, int64(len(head.Bias)))
		head.Matrix, head.Bias = append(head.Matrix, make([]float32, head.Inputs)...), append(head.Bias, 0)
		take(tags)
	}
	head.Outputs = len(head.Bias)
	return head, firsts
}

// Description names the model's inputs and outputs, and every feature, tag and action.
func Description(game string, spec *encoding.Spec) ([]byte, error) {
	inputs, outputs := ports(spec)
	text, err := json.MarshalIndent(struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
		Game    string `json:"game"`
		Inputs  []port `json:"inputs"`
		Outputs []port `json:"outputs"`
		*encoding.Spec
	}{"pitwall-onnx", 1, game, inputs, outputs, spec}, "", " ")
	return append(text, '\n'), err
}
