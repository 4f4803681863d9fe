package schedule

import (
	"reflect"
	"testing"

	"parlor/games/engine"
)

func TestASharedOptionTakesWhatAnyKindDoes(t *testing.T) {
	got := gameOptions([]engine.Schedulable{
		{Options: []engine.Option{
			{Name: "game", Choices: []string{"a", "b"}, Required: true},
			{Name: "rounds", Type: engine.NumberOption, Min: 3, Max: 20},
			{Name: "size", Type: engine.NumberOption, Choices: []string{"4", "8"}},
		}},
		{Options: []engine.Option{
			{Name: "size", Type: engine.NumberOption, Min: 2, Max: 64},
			{Name: "rounds", Type: engine.NumberOption, Min: 1, Max: 7},
			{Name: "game", Choices: []string{"c", "a"}},
		}},
	})
	want := []engine.Option{
		{Name: "game", Choices: []string{"a", "b", "c"}},
		{Name: "rounds", Type: engine.NumberOption, Min: 1, Max: 20},
		{Name: "size"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
