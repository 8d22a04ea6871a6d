package filelock

// Hold has nothing to do in a browser, where a tab holds a Web Lock on the whole folder during each request.
func Hold(string) (release func(), err error) { return func() {}, nil }
