// Package safetensors writes and reads safetensors files of float32 and byte tensors,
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
	// maxHeader is the format's own limit. Decode has none, so that what an earlier release wrote past it opens.
	maxHeader = 100_000_000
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
	// Bytes are tensors of uint8 in one dimension, for what is too large for the metadata.
	Bytes map[string][]byte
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
	var buffer []byte
	for _, name := range slices.Sorted(maps.Keys(f.Tensors)) {
		h.Write([]byte(name + "\x00"))
		for floats := range slices.Chunk(f.Tensors[name].Data, 1<<12) {
			buffer = appendFloats(buffer[:0], floats)
			h.Write(buffer)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Bytes)) {
		h.Write([]byte(name + "\x00"))
		h.Write(f.Bytes[name])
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
	// The floats come first, which keeps them aligned.
	floats, blobs, size := slices.Sorted(maps.Keys(f.Tensors)), slices.Sorted(maps.Keys(f.Bytes)), 0
	for _, name := range floats {
		end := size + 4*len(f.Tensors[name].Data)
		header[name], size = entry{"F32", f.Tensors[name].Shape, [2]int{size, end}}, end
	}
	for _, name := range blobs {
		end := size + len(f.Bytes[name])
		header[name], size = entry{"U8", []int{end - size}, [2]int{size, end}}, end
	}
	text, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	if text = append(text, bytes.Repeat([]byte{' '}, -len(text)&7)...); len(text) > maxHeader {
		return nil, fmt.Errorf("a header of %d bytes is more than safetensors allows", len(text))
	}
	file := append(binary.LittleEndian.AppendUint64(make([]byte, 0, 8+len(text)+size), uint64(len(text))), text...)
	for _, name := range floats {
		file = appendFloats(file, f.Tensors[name].Data)
	}
	for _, name := range blobs {
		file = append(file, f.Bytes[name]...)
	}
	return file, nil
}

// Decode reads a file. It allocates little more than the file's own size, and Bytes are parts of it.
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
	f, data := File{Tensors: map[string]Tensor{}, Bytes: map[string][]byte{}}, file[8+size:]
	if json.Unmarshal(header[metadataKey], &f.Metadata) != nil || f.Metadata[checksumKey] == "" {
		return File{}, errors.New("it is a safetensors file, but not one of Pitwall's")
	}
	delete(header, metadataKey)
	unread := len(data)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		size, err := f.decodeTensor(name, header[name], data, unread)
		if err != nil {
			return File{}, fmt.Errorf("the tensor %q %w", name, err)
		}
		unread -= size
	}
	if unread != 0 || f.checksum() != f.Metadata[checksumKey] {
		return File{}, errors.New("it is damaged: its checksum does not match")
	}
	return f, nil
}

// decodeTensor adds a tensor to the file, and returns its size in bytes.
func (f File) decodeTensor(name string, text json.RawMessage, data []byte, unread int) (int, error) {
	var e entry
	if err := json.Unmarshal(text, &e); err != nil || e.Type != "F32" && e.Type != "U8" {
		return 0, errors.New("is damaged, or not float32")
	}
	first, end, size := e.Offsets[0], e.Offsets[1], 4.0
	if e.Type == "U8" {
		size = 1
	}
	for _, n := range e.Shape {
		size *= float64(max(n, 0))
	}
	if end > len(data) {
		return 0, errors.New("is cut short")
	}
	if first < 0 || end < first || float64(end-first) != size || end-first > unread {
		return 0, errors.New("is damaged: its shape does not match its size")
	}
	if e.Type == "U8" {
		f.Bytes[name] = data[first:end:end]
		return end - first, nil
	}
	t := Tensor{e.Shape, make([]float32, (end-first)/4)}
	for i := range t.Data {
		t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[first+4*i:]))
	}
	f.Tensors[name] = t
	return end - first, nil
}
