package engine

import "encoding/json"

// A Revised is a [Document] whose rule was corrected after races had been stored with it.
// Its stored form says which rule a race had, so that the old ones still check.
type Revised interface {
	StoreJSON() ([]byte, error)
	LoadJSON(data []byte) error
}

// StoreJSON writes a document as a stored race holds it, for [OpenJSON] to read.
func StoreJSON(doc Document) ([]byte, error) {
	if revised, ok := doc.(Revised); ok {
		return revised.StoreJSON()
	}
	return json.Marshal(doc)
}

func loadJSON(data []byte, doc Document) error {
	if revised, ok := doc.(Revised); ok {
		return revised.LoadJSON(data)
	}
	return json.Unmarshal(data, doc)
}
