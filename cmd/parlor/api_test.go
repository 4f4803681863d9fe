package main

import (
	"fmt"
	"go/types"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// TestExportedAPI makes each new export deliberate, because it has to keep
// working for ever, and holds every released one to its released type.
func TestExportedAPI(t *testing.T) {
	t.Parallel()
	var current []string
	for _, pkg := range publicPackages(t) {
		lines := describePackage(pkg)
		listing := strings.Join(lines, "\n") + "\n"
		if strings.Contains(listing, "/internal/") {
			t.Errorf("%s exports a type that other modules cannot name:\n%s", pkg.Path(), listing)
		}
		checkGolden(t, "testdata/api/"+pkg.Name()+".txt", listing)
		current = append(current, lines...)
	}

	// UPDATE leaves this file alone. A release adds its lines to it.
	released, err := os.ReadFile("testdata/api/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		if line = strings.TrimSpace(line); !slices.Contains(current, line) {
			t.Errorf("this was released, and is gone or changed: %s", line)
		}
	}
}

func publicPackages(t *testing.T) (public []*types.Package) {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: root}, "./bot/...", "./games/...", "./storage/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("the packages do not load: %v", err)
	}
	for _, pkg := range loaded {
		if !strings.Contains(pkg.PkgPath, "/internal/") {
			public = append(public, pkg.Types)
		}
	}
	return public
}

// describePackage returns a line for each exported name, field and method. An
// alias of an internal type is described as if the type were declared in place,
// so that moving one changes nothing.
func describePackage(pkg *types.Package) []string {
	var lines []string
	publicNames := map[string]string{}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		name = pkg.Path() + "." + name
		switch object := object.(type) {
		case *types.Const:
			lines = append(lines, fmt.Sprintf("%s const %s = %s", name, typeText(object.Type()), object.Val().ExactString()))
		case *types.Var:
			lines = append(lines, name+" var "+typeText(object.Type()))
		case *types.Func:
			lines = append(lines, name+" "+typeText(object.Type()))
		case *types.TypeName:
			named, isNamed := types.Unalias(object.Type()).(*types.Named)
			if !isNamed {
				lines = append(lines, name+" = "+typeText(object.Type()))
				continue
			}
			publicNames[typeText(named)] = name
			lines = append(lines, describeType(name, named)...)
		}
	}

	qualified := regexp.MustCompile(`parlor/[\w/]+\.\w+`)
	for i, line := range lines {
		lines[i] = qualified.ReplaceAllStringFunc(line, func(name string) string {
			if public, aliased := publicNames[name]; aliased {
				name = public
			}
			if strings.Contains(name, "/internal/") {
				return name
			}
			return path.Base(name)
		})
	}
	slices.Sort(lines)
	return lines
}

func describeType(name string, named *types.Named) (lines []string) {
	if types.Comparable(named) {
		lines = append(lines, name+" is comparable")
	}
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if method.Obj().Exported() {
			receiver := "pointer"
			if types.NewMethodSet(named).Lookup(nil, method.Obj().Name()) != nil {
				receiver = "value"
			}
			lines = append(lines, fmt.Sprintf("%s.%s %s method %s", name, method.Obj().Name(), receiver, typeText(method.Type())))
		}
	}

	fields, isStruct := named.Underlying().(*types.Struct)
	if !isStruct {
		return append(lines, name+" type "+typeText(named.Underlying()))
	}
	for field := range fields.Fields() {
		if field.Exported() {
			kind := "field"
			if field.Embedded() {
				kind = "embedded"
			}
			lines = append(lines, fmt.Sprintf("%s.%s %s %s", name, field.Name(), kind, typeText(field.Type())))
		}
	}
	return append(lines, name+" type struct")
}

// typeText spells a type without aliases or the names of parameters, which no
// caller depends on.
func typeText(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return "*" + typeText(t.Elem())
	case *types.Slice:
		return "[]" + typeText(t.Elem())
	case *types.Map:
		return "map[" + typeText(t.Key()) + "]" + typeText(t.Elem())
	case *types.Signature:
		text := "func(" + tupleText(t.Params())
		if t.Variadic() {
			text += "..."
		}
		return strings.TrimSuffix(text+") ("+tupleText(t.Results())+")", " ()")
	default:
		return types.TypeString(t, nil)
	}
}

func tupleText(tuple *types.Tuple) string {
	var texts []string
	for variable := range tuple.Variables() {
		texts = append(texts, typeText(variable.Type()))
	}
	return strings.Join(texts, ", ")
}
