package yamlfile

import (
	"reflect"
	"strconv"

	"gopkg.in/yaml.v3"
)

// Has reports whether a decoded file has the key at a path.
func (f *File) Has(path string) bool { return f.lines[path] > 0 }

// decodeChanges reads a list whose entries are checked as structs of a type, and kept as maps of the keys that they have.
func (f *File) decodeChanges(n *yaml.Node, list reflect.Value, of reflect.Type, path string) error {
	structs := reflect.New(reflect.SliceOf(of)).Elem()
	if err := f.decode(n, structs, path, false); err != nil {
		return err
	}
	list.Set(reflect.MakeSlice(list.Type(), structs.Len(), structs.Len()))
	for i := range structs.Len() {
		list.Index(i).Set(reflect.ValueOf(pick(structs.Index(i), join(path, strconv.Itoa(i)), f.Has)))
	}
	return nil
}

// Pick returns those of a struct's keys whose paths pass a test. A struct within it becomes a map too.
func Pick(from any, has func(path string) bool) map[string]any {
	return pick(reflect.ValueOf(from), "", has)
}

func pick(v reflect.Value, path string, has func(path string) bool) map[string]any {
	picked := map[string]any{}
	fields, keys := fieldsOf(v.Type())
	for i, key := range keys {
		switch value := v.FieldByIndex(fields[i].Index); {
		case !has(join(path, key)):
		case value.Kind() == reflect.Struct:
			picked[key] = pick(value, join(path, key), has)
		case value.Kind() == reflect.Slice && value.IsNil(): // which would be written as no value
			picked[key] = reflect.MakeSlice(value.Type(), 0, 0).Interface()
		default:
			picked[key] = value.Interface()
		}
	}
	return picked
}
