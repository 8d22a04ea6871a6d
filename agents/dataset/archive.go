package dataset

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

const format, version = "pitwall-dataset", 1

type about struct {
	Format   string         `json:"format"`
	Version  int            `json:"version"`
	Driver   string         `json:"driver"`
	Against  []string       `json:"against"`
	Series   env.Spec       `json:"series"`
	Races    int            `json:"races"`
	Seed     uint64         `json:"seed"`
	Encoding *encoding.Spec `json:"encoding"`
}

// A writer adds files to a ZIP archive until its first error.
type writer struct {
	ctx context.Context
	*zip.Writer
	err error
}

func (r Recording) archive(ctx context.Context, races []race) ([]byte, error) {
	var file bytes.Buffer
	w, spec := &writer{ctx: ctx, Writer: zip.NewWriter(&file)}, r.Series.Encoding()
	w.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	entry, err := w.Create("about.json")
	if err != nil {
		return nil, err
	}
	against := lists.Map(lists.Or(r.Rivals, r.Driver), func(e env.Entrant) string { return e.Name })
	w.err = json.NewEncoder(entry).Encode(about{format, version, r.Driver.Name, against, r.Series.Spec(), r.Races, r.Seed, spec})
	writeArray(w, "scales", "<f4", [][]float32{lists.Map(spec.Features, func(f encoding.Feature) float32 { return f.Scale })}, 0)
	writeArray(w, "features", "|i1", lists.Map(races, func(r race) []int8 { return r.features }), len(spec.Features))
	writeArray(w, "counts", "<i2", lists.Map(races, func(r race) []int16 { return r.counts }), 0)
	writeArray(w, "legal", "<i2", lists.Map(races, func(r race) []engine.Action { return r.legal }), 0)
	writeArray(w, "tags", "|u1", lists.Map(races, func(r race) []encoding.Tags { return r.tags }), encoding.Columns)
	writeArray(w, "actions", "<i2", lists.Map(races, func(r race) []engine.Action { return r.actions }), 0)
	writeArray(w, "races", "<i4", lists.Map(races, func(r race) []int32 { return r.races }), 0)
	writeArray(w, "seats", "|i1", lists.Map(races, func(r race) []int8 { return r.seats }), 0)
	writeArray(w, "rounds", "<i4", lists.Map(races, func(r race) []int32 { return r.rounds }), 0)
	writeArray(w, "places", "|i1", lists.Map(races, func(r race) []int8 { return r.places }), 0)
	err = cmp.Or(w.err, w.Close())
	return file.Bytes(), err
}

// writeArray adds some parts, end to end, as an NPY file of version 1.0. Unless columns is 0, it is
// a matrix of single bytes with so many columns.
func writeArray[T any](w *writer, name, dtype string, parts [][]T, columns int) {
	if w.err != nil {
		return
	}
	entries := 0
	for _, part := range parts {
		entries += len(part)
	}
	shape := fmt.Sprint(entries, ",")
	if columns > 0 {
		shape = fmt.Sprint(entries*binary.Size(*new(T))/columns, ", ", columns)
	}
	const magic, headerEnd = "\x93NUMPY\x01\x00", 128
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s)}", dtype, shape)
	header += strings.Repeat(" ", headerEnd-len(magic)-2-len(header)-1) + "\n"
	var entry io.Writer
	if entry, w.err = w.Create(name + ".npy"); w.err == nil {
		_, w.err = entry.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	}
	for i := 0; i < len(parts) && w.err == nil; i++ {
		w.err = cmp.Or(w.ctx.Err(), binary.Write(entry, binary.LittleEndian, parts[i]))
	}
}
