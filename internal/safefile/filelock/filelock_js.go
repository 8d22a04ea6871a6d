package filelock

// Hold has nothing to do in a browser, where the changes of a request are stored in one transaction, which fails if another tab came between.
func Hold(string) (release func(), err error) { return func() {}, nil }
