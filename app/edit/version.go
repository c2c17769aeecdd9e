package edit

// ReadVersion returns the version of the file name, or "" if it does not exist.
func (w *Workspace) ReadVersion(name string) (string, error) {
	return runTransaction(w, nil, func(t *transaction) (string, error) {
		f, err := t.loadFile(name)
		if err != nil || f.original == nil {
			return "", err
		}
		return w.retainContent(f.original), nil
	})
}
