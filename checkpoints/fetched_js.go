package checkpoints

import "os"

// readChampion reads from the folder in which the web app's worker offers the champions, which it fetches when they are first needed.
func readChampion(file string) ([]byte, error) { return os.ReadFile("/checkpoints/" + file) }
