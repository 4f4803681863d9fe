package text

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// files are named catalog/LANGUAGE/TOPIC.toml, and are in go-i18n's format.
//
//go:embed catalog/*/*.toml
var files embed.FS

var filesOf = func() map[Language][]string {
	byLanguage := map[Language][]string{}
	names, _ := fs.Glob(files, "catalog/*/*") // The pattern is well formed.
	for _, name := range names {
		l := Language(path.Base(path.Dir(name)))
		byLanguage[l] = append(byLanguage[l], name)
	}
	return byLanguage
}()

// A catalog holds one language's sentences.
type catalog struct{ localizer *i18n.Localizer }

// catalogs loads each language when it is first used.
var catalogs = func() map[Language]func() catalog {
	loaders := map[Language]func() catalog{}
	for l := range filesOf {
		loaders[l] = sync.OnceValue(func() catalog { return load(l) })
	}
	return loaders
}()

func load(l Language) catalog {
	bundle := i18n.NewBundle(language.Make(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	var failures []error
	for _, file := range filesOf[l] {
		data, _ := files.ReadFile(file) // Glob has found it.
		// The library takes the language and the format from this name.
		_, err := bundle.ParseMessageFileBytes(data, string(l)+".toml")
		failures = append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		panic(err) // The files are compiled in, so only a broken build gets here.
	}
	return catalog{i18n.NewLocalizer(bundle, string(l))}
}

// Say words a message. A key that no catalog has is shown as it is.
func (l Language) Say(m Message) string {
	if catalogs[l] == nil {
		l = English
	}
	return catalogs[l]().say(m)
}

// Translator returns a function that words a message in every language but English.
// Their catalogs load in the background, and stay in memory only as long as it does.
func Translator() func(Message) map[Language]string {
	loading := map[Language]func() catalog{}
	for l := range filesOf {
		if l != English {
			loading[l] = sync.OnceValue(func() catalog { return load(l) })
			go loading[l]()
		}
	}
	return func(m Message) map[Language]string {
		translations := map[Language]string{}
		for l, loaded := range loading {
			translations[l] = loaded().say(m)
		}
		return translations
	}
}

func (c catalog) say(m Message) string {
	if m.list != nil {
		items := make([]string, len(m.list))
		for i, item := range m.list {
			items[i] = c.say(item)
		}
		return strings.Join(items, ", ")
	}
	if m.key == "" {
		return m.verbatim
	}
	config := i18n.LocalizeConfig{MessageID: m.key}
	if len(m.args) > 0 {
		data := make(map[string]any, len(m.args)) // Templates take their arguments so.
		for _, arg := range m.args {
			if arg.isNumber {
				data[arg.name] = arg.number
			} else {
				data[arg.name] = c.say(arg.message)
			}
		}
		config.TemplateData, config.PluralCount = data, data[countName]
	}
	// With a plural form missing there is an error, but also the general form.
	sentence, _ := c.localizer.Localize(&config)
	if sentence == "" {
		sentence, _ = catalogs[English]().localizer.Localize(&config)
	}
	return cmp.Or(sentence, m.verbatim, m.key)
}
