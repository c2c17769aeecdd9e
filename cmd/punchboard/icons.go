package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"punchboard/icons"
)

func newIconsCommand(term *terminal) *cobra.Command {
	return &cobra.Command{
		Use:               "icons [WORD]...",
		Short:             "Find built-in icons by name",
		Long:              "Lists the icons whose names hold the words, best first. The preview has a page to look through them.",
		Example:           "  punchboard icons sword\n  punchboard icons treasure map",
		ValidArgsFunction: cobra.NoFileCompletions,
		Run: func(_ *cobra.Command, words []string) {
			names := icons.ListNames()
			if len(words) > 0 {
				names = icons.Search(strings.Join(words, " "))
			}
			if len(names) == 0 {
				fmt.Fprintf(term.err, "No icon is called anything like %q. Try a plainer word.\n", strings.Join(words, " "))
				return
			}
			fmt.Fprintln(term.out, strings.Join(names, "\n"))
		},
	}
}
