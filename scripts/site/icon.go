package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
)

// icon is the chequered flag of icon.svg, with a margin that a home screen may crop.
func icon(size int) []byte {
	const margin, squares = 1.5, 3
	picture := image.NewPaletted(image.Rect(0, 0, size, size), color.Palette{color.RGBA{0xc6, 0x28, 0x28, 0xff}, color.White})
	side := float64(size) / (squares + 2*margin)
	for y := range size {
		for x := range size {
			column, row := float64(x)/side-margin, float64(y)/side-margin
			if min(column, row) >= 0 && max(column, row) < squares && (int(column)+int(row))%2 == 0 {
				picture.SetColorIndex(x, y, 1)
			}
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer cannot fail
	return out.Bytes()
}
