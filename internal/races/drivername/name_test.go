package drivername

import (
	"fmt"
	"os"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestParse(t *testing.T) {
	t.Chdir(t.TempDir())
	want.NoError(t, os.Mkdir("mine", 0o700))
	want.NoError(t, os.Mkdir("racer", 0o700))
	for text, name := range map[string]Name{
		" Racer ":                {Script, "Racer", ""},
		"./racer":                {Network, "./racer", ""},
		"mine":                   {Network, "mine", ""},
		"Champion":               {Network, "Champion", ""},
		"Legend + 2":             {Legend, "legend", "+2"},
		"legend−1":               {Legend, "legend", "-1"},
		"legend-1.safetensors":   {Network, "legend-1.safetensors", ""},
		"legend+2/best":          {Network, "legend+2/best", ""},
		"Search: a@b/run @ 50ms": {Search, "a@b/run", "50ms"},
		"search:a@b/run":         {Search, "a@b/run", ""},
		"automa: my deck.yaml":   {Automa, "my deck.yaml", ""},
		"exec:bot --at a@b":      {Program, "bot --at a@b", ""},
		"HUMAN":                  {Human, "human", ""},
	} {
		want.Equal(t, text, fmt.Sprintf("%#v", Parse(text)), fmt.Sprintf("%#v", name))
		want.Equal(t, text+" read back", fmt.Sprintf("%#v", Parse(name.String())), fmt.Sprintf("%#v", name))
	}
}
