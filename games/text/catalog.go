package text

import (
	"cmp"
	"embed"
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

// commandsFile holds the keys that Discord is told with the commands. Every start
// needs them in every language, so they load apart from the rest.
const commandsFile = "commands.toml"

func isInCommandsFile(key string) bool {
	return strings.HasPrefix(key, aboutPrefix) || strings.HasPrefix(key, choicePrefix)
}

// A catalog holds one language's sentences. Each part loads when it is first used.
type catalog struct{ commands, rest func() *i18n.Localizer }

var catalogs = func() map[Language]*catalog {
	all := map[Language]*catalog{}
	for l := range filesOf {
		all[l] = &catalog{
			commands: sync.OnceValue(func() *i18n.Localizer { return load(l, true) }),
			rest:     sync.OnceValue(func() *i18n.Localizer { return load(l, false) }),
		}
	}
	return all
}()

func load(l Language, commands bool) *i18n.Localizer {
	bundle := i18n.NewBundle(language.Make(string(l)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	for _, file := range filesOf[l] {
		if (path.Base(file) == commandsFile) != commands {
			continue
		}
		data, _ := files.ReadFile(file) // Glob has found it.
		// The library takes the language and the format from this name.
		if _, err := bundle.ParseMessageFileBytes(data, string(l)+".toml"); err != nil {
			panic(file + ": " + err.Error()) // The files are compiled in, so only a broken build gets here.
		}
	}
	return i18n.NewLocalizer(bundle, string(l))
}

// localize returns "" for a key that the catalog lacks.
func (c *catalog) localize(config *i18n.LocalizeConfig) string {
	part := c.rest
	if isInCommandsFile(config.MessageID) {
		part = c.commands
	}
	// With a plural form missing there is an error, but also the general form.
	sentence, _ := part().Localize(config)
	return sentence
}

// Say words a message. A key that no catalog has is shown as it is.
func (l Language) Say(m Message) string {
	if m.list != nil {
		items := make([]string, len(m.list))
		for i, item := range m.list {
			items[i] = l.Say(item)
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
				data[arg.name] = l.Say(arg.message)
			}
		}
		config.TemplateData, config.PluralCount = data, data[countName]
	}
	sentence := cmp.Or(catalogs[l], catalogs[English]).localize(&config)
	if sentence == "" {
		sentence = catalogs[English].localize(&config)
	}
	return cmp.Or(sentence, m.verbatim, m.key)
}
