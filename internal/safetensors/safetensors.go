// Package safetensors writes and reads safetensors files of float32 tensors,
// with a checksum in their metadata, which the format itself lacks.
package safetensors

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

const (
	metadataKey = "__metadata__"
	checksumKey = "checksum"
)

// A Tensor is row-major.
type Tensor struct {
	Shape []int
	Data  []float32
}

// A File is named tensors with some text about them.
type File struct {
	Metadata map[string]string
	Tensors  map[string]Tensor
}

type entry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func appendFloats(dst []byte, floats []float32) []byte {
	for _, f := range floats {
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(f))
	}
	return dst
}

// checksum covers the contents but not their order in the file, so it survives
// a trip through another writer. docs/files.md gives its definition.
func (f File) checksum() string {
	h := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(f.Metadata)) {
		if key != checksumKey {
			h.Write([]byte(key + "\x00" + f.Metadata[key] + "\x00"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
		h.Write(appendFloats([]byte(name+"\x00"), f.Tensors[name].Data))
	}
	return "sha256:" + hex.EncodeToString(h.Sum(nil))
}

// Encode returns the file's bytes.
func (f File) Encode() ([]byte, error) {
	metadata := map[string]string{checksumKey: f.checksum()}
	for key, value := range f.Metadata {
		if key != checksumKey {
			metadata[key] = value
		}
	}
	header := map[string]any{metadataKey: metadata}
	var data []byte
	for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
		first := len(data)
		data = appendFloats(data, f.Tensors[name].Data)
		header[name] = entry{"F32", f.Tensors[name].Shape, [2]int{first, len(data)}}
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&7)...)
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data), nil
}

// Decode reads a file. It allocates little more than the file's own size.
func Decode(file []byte) (File, error) {
	if len(file) < 9 || file[8] != '{' {
		return File{}, errors.New("it is not a safetensors file")
	}
	size := binary.LittleEndian.Uint64(file)
	if size > uint64(len(file)-8) {
		return File{}, errors.New("it is cut short, within its header")
	}
	var header map[string]json.RawMessage
	if err := json.Unmarshal(file[8:8+size], &header); err != nil {
		return File{}, fmt.Errorf("its header is damaged: %w", err)
	}
	f, data := File{Tensors: map[string]Tensor{}}, file[8+size:]
	if json.Unmarshal(header[metadataKey], &f.Metadata) != nil || f.Metadata[checksumKey] == "" {
		return File{}, errors.New("it is a safetensors file, but not one of Pitwall's")
	}
	delete(header, metadataKey)
	unread := len(data)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		t, err := decodeTensor(header[name], data, unread)
		if err != nil {
			return File{}, fmt.Errorf("the tensor %q %w", name, err)
		}
		f.Tensors[name], unread = t, unread-4*len(t.Data)
	}
	if unread != 0 || f.checksum() != f.Metadata[checksumKey] {
		return File{}, errors.New("it is damaged: its checksum does not match")
	}
	return f, nil
}

func decodeTensor(text json.RawMessage, data []byte, unread int) (Tensor, error) {
	var e entry
	if err := json.Unmarshal(text, &e); err != nil || e.Type != "F32" {
		return Tensor{}, errors.New("is damaged, or not float32")
	}
	first, end, size := e.Offsets[0], e.Offsets[1], 4.0
	for _, n := range e.Shape {
		size *= float64(max(n, 0))
	}
	if end > len(data) {
		return Tensor{}, errors.New("is cut short")
	}
	if first < 0 || end < first || float64(end-first) != size || end-first > unread {
		return Tensor{}, errors.New("is damaged: its shape does not match its size")
	}
	t := Tensor{e.Shape, make([]float32, (end-first)/4)}
	for i := range t.Data {
		t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[first+4*i:]))
	}
	return t, nil
}
