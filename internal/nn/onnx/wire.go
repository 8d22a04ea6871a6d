package onnx

import (
	"encoding/binary"

	"google.golang.org/protobuf/encoding/protowire"
)

// A message is protobuf on the wire. The numbers in this file are the fields of onnx.proto.
type message []byte

func (m message) number(field protowire.Number, n int) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(n))
}

func (m message) bytes(field protowire.Number, data []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), data)
}

func (m message) text(field protowire.Number, texts ...string) message {
	for _, text := range texts {
		m = m.bytes(field, []byte(text))
	}
	return m
}

// The types of a tensor's elements.
const (
	float32s = 1
	uint8s   = 2
	int64s   = 7
	bools    = 9
)

// A graph gathers nodes in the order in which they run.
type graph struct{ message }

// constant adds a tensor of []float32 or []int64, and returns its name.
func constant[T float32 | int64](g *graph, name string, data []T, shape ...int) string {
	var tensor message
	for _, size := range shape {
		tensor = tensor.number(1, size)
	}
	kind := int64s
	if _, ok := any(data).([]float32); ok {
		kind = float32s
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, data) // both types have a fixed size
	g.message = g.bytes(5, tensor.number(2, kind).text(8, name).bytes(9, raw))
	return name
}

// An attribute is a whole number that a node takes.
type attribute struct {
	name  string
	value int
}

// node adds an operation, and returns the name of its output.
func (g *graph) node(output, operation string, inputs []string, attributes ...attribute) string {
	const wholeNumber = 2
	node := message{}.text(1, inputs...).text(2, output).text(3, output).text(4, operation)
	for _, a := range attributes {
		node = node.bytes(5, message{}.text(1, a.name).number(3, a.value).number(20, wholeNumber))
	}
	g.message = g.bytes(1, node)
	return output
}

// declare adds an input or an output.
func (g *graph) declare(field protowire.Number, p port) {
	var shape message
	for _, size := range p.Shape {
		if name, ok := size.(string); ok {
			shape = shape.bytes(1, message{}.text(2, name))
		} else {
			shape = shape.bytes(1, message{}.number(1, size.(int)))
		}
	}
	kind := map[string]int{"float32": float32s, "uint8": uint8s, "bool": bools}[p.Type]
	g.message = g.bytes(field, message{}.text(1, p.Name).bytes(2, message{}.bytes(1, message{}.number(1, kind).bytes(2, shape))))
}

// model wraps a graph as IR version 7 and opset 13, which any ONNX Runtime since 1.6 runs.
func (g *graph) model(name string, inputs, outputs []port) message {
	for _, p := range inputs {
		g.declare(11, p)
	}
	for _, p := range outputs {
		g.declare(12, p)
	}
	model := message{}.number(1, 7).text(2, "pitwall").bytes(7, g.text(2, name)).bytes(8, message{}.text(1, "").number(2, 13))
	return model.bytes(14, message{}.text(1, "encoding").text(2, name))
}
