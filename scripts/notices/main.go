// Command notices gathers the licences of Go and of every module that the pitwall binary links on any system.
// Run it in the repository's root after a change to go.mod.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `Pitwall's binary contains the Go runtime and standard library, and the modules below. Some are linked on one system only.
The fonts in its PDFs and images are Liberation Sans, under the SIL Open Font License: see codeberg.org/go-fonts/liberation.
`

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying|notice|patents)([-_]\w+)?(\.txt|\.md)?$`)

func main() {
	text, err := gather(".")
	if err == nil {
		err = os.WriteFile("internal/ui/notices/NOTICES.txt", []byte(text), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// A module has the folders of its linked packages and those above them, any of which may hold a licence.
type module struct {
	root    string
	folders map[string]bool
}

func gather(repository string) (string, error) {
	modules, err := linked(repository)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(preface)
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		files, err := modules[name].notices()
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		for _, file := range files {
			data, err := os.ReadFile(filepath.Join(modules[name].root, file))
			if err != nil {
				return "", err
			}
			rule, body := strings.Repeat("=", 80), strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
			fmt.Fprintf(&text, "\n%s\n%s: %s\n%s\n\n%s\n", rule, name, filepath.ToSlash(file), rule, body)
		}
	}
	return text.String(), nil
}

func linked(repository string) (map[string]module, error) {
	goroot, err := goTool(repository, nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules := map[string]module{"Go": {goroot, map[string]bool{goroot: true}}}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, cpu := range []string{"amd64", "arm64"} {
			list, err := goTool(repository, []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + cpu},
				"list", "-deps", "-f", "{{if .Module}}{{.Module.Path}}\t{{.Module.Dir}}\t{{.Dir}}{{end}}", "./cmd/pitwall")
			if err != nil {
				return nil, err
			}
			for line := range strings.SplitSeq(list, "\n") {
				fields := strings.Split(line, "\t")
				name, root := fields[0], fields[1]
				if _, ok := modules[name]; !ok {
					modules[name] = module{root, map[string]bool{}}
				}
				for folder := fields[2]; len(folder) >= len(root); folder = filepath.Dir(folder) {
					modules[name].folders[folder] = true
				}
			}
		}
	}
	return modules, nil
}

// notices lists a module's licence files, from its root.
func (m module) notices() (files []string, err error) {
	const borrowed = "THIRD_PARTY_LICENSES" // gonum's folder for the code that it took from others
	folders := slices.Sorted(maps.Keys(m.folders))
	if _, err := os.Stat(filepath.Join(m.root, borrowed)); err == nil {
		folders = append(folders, filepath.Join(m.root, borrowed))
	}
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !e.IsDir() && (noticeName.MatchString(e.Name()) || filepath.Base(folder) == borrowed) {
				files = append(files, filepath.Join(folder, e.Name())[len(m.root)+1:])
			}
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("there is no licence in %s", m.root)
	}
	return files, nil
}

func goTool(folder string, variables []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = folder, append(os.Environ(), variables...), os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
