// Package tensorboard writes scalars as the records of a TensorBoard event file.
package tensorboard

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/bits"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// File is a name that TensorBoard looks for.
const File = "events.out.tfevents.0.pitwall"

// A Scalar is one point of one curve.
type Scalar struct {
	Tag   string
	Value float64
}

// Start is the record with which a file begins.
func Start(now time.Time) []byte { return framed(nested(event(now), 3, []byte("brain.Event:2"))) }

// Record holds the scalars of one step.
func Record(now time.Time, step int64, scalars []Scalar) []byte {
	var summary []byte
	for _, s := range scalars {
		value := protowire.AppendTag(nested(nil, 1, []byte(s.Tag)), 2, protowire.Fixed32Type)
		summary = nested(summary, 1, protowire.AppendFixed32(value, math.Float32bits(float32(s.Value))))
	}
	stepped := protowire.AppendVarint(protowire.AppendTag(event(now), 2, protowire.VarintType), uint64(step))
	return framed(nested(stepped, 5, summary))
}

// event starts a message of event.proto, whose fields the numbers in this file are.
func event(now time.Time) []byte {
	return protowire.AppendFixed64(protowire.AppendTag(nil, 1, protowire.Fixed64Type), math.Float64bits(float64(now.UnixMicro())/1e6))
}

func nested(message []byte, field protowire.Number, data []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(message, field, protowire.BytesType), data)
}

func framed(payload []byte) (record []byte) {
	for _, part := range [][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(payload))), payload} {
		masked := bits.RotateLeft32(crc32.Checksum(part, crc32.MakeTable(crc32.Castagnoli)), -15) + 0xa282ead8
		record = binary.LittleEndian.AppendUint32(append(record, part...), masked)
	}
	return record
}
