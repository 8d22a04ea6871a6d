// Package tensorboard writes scalars as the records of a TensorBoard event file.
package tensorboard

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// TensorBoard reads the files whose names have this prefix, in order of name.
const prefix, suffix = "events.out.tfevents.", ".pitwall"

// IsFile reports whether a name is one that [Create] gives.
func IsFile(name string) bool {
	return strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
}

// nextName returns a name that sorts after those of a folder's event files. TensorBoard
// never goes back in a file or to an earlier one, so a file must not be cut or reused.
func nextName(dir string, now time.Time) (string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	stamp := now.UnixMicro()
	for _, e := range entries { // the clock may have been set back
		if earlier, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimPrefix(e.Name(), prefix), suffix), 10, 64); err == nil && IsFile(e.Name()) {
			stamp = max(stamp, earlier+1)
		}
	}
	return fmt.Sprintf("%s%016d%s", prefix, stamp, suffix), nil
}

// Create starts an event file for the points after a step. TensorBoard drops any such points that it has from earlier files.
func Create(dir string, now time.Time, after int64) (*os.File, error) {
	name, err := nextName(dir, now)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	// A SessionLog with the status START purges from its step on, unless it is the first that the reader has met.
	restart := framed(nested(stepped(now, after+1), 7, protowire.AppendVarint(protowire.AppendTag(nil, 1, protowire.VarintType), 1)))
	if _, err := file.Write(slices.Concat(framed(nested(event(now), 3, []byte("brain.Event:2"))), restart, restart)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// A Scalar is one point of one curve.
type Scalar struct {
	Tag   string
	Value float64
}

// Record holds the scalars of one step.
func Record(now time.Time, step int64, scalars []Scalar) []byte {
	var summary []byte
	for _, s := range scalars {
		value := protowire.AppendTag(nested(nil, 1, []byte(s.Tag)), 2, protowire.Fixed32Type)
		summary = nested(summary, 1, protowire.AppendFixed32(value, math.Float32bits(float32(s.Value))))
	}
	return framed(nested(stepped(now, step), 5, summary))
}

func stepped(now time.Time, step int64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(event(now), 2, protowire.VarintType), uint64(step))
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
