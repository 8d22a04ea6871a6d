package agents

import (
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Beside is [configs.Beside] for drivers, which may name a file after "automa:" or "search:".
func Beside(file string, names ...string) []string {
	return lists.Map(names, func(name string) string {
		if deck, ok := automa.Cut(name); ok {
			return "automa:" + configs.Beside(file, deck)[0]
		}
		if m := searchName.FindStringSubmatch(name); m != nil {
			return withNetwork(name, configs.Beside(file, m[1])[0])
		}
		return configs.Beside(file, name)[0]
	})
}

// Copy returns the weights or the deck behind a driver, the file name for them (stem and an
// ending), and the driver's name once that file is written. A driver without either has no file.
func Copy(series *env.Series, name, stem string) (renamed, file string, data []byte, err error) {
	if deck, ok := automa.Cut(name); ok {
		loaded, err := automa.Load(series.Spec().Game, deck)
		if err == nil {
			data, err = loaded.YAML()
		}
		return "automa:" + stem + ".yaml", stem + ".yaml", data, err
	}
	network := name
	if m := searchName.FindStringSubmatch(name); m != nil {
		network = m[1]
	}
	if !IsTrained(network) {
		return name, "", nil, nil
	}
	file = stem + ".safetensors"
	data, _, err = policy.Read(series, network)
	return withNetwork(name, file), file, data, err
}

// withNetwork puts another network in a driver's name, within the search if that is one.
func withNetwork(name, network string) string {
	if at := searchName.FindStringSubmatchIndex(name); at != nil {
		return name[:at[2]] + network + name[at[3]:]
	}
	return network
}
