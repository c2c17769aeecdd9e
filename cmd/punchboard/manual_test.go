package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"punchboard/internal/testkit/manual"
)

const commandsIntroduction = `
Words in CAPITALS stand for your own, and what is in [brackets] may be left out. ` + "`--help`" + ` after a command prints its part of
this page, and ` + "`punchboard --version`" + ` says which Punchboard you have. The exit status is 0 for success, 1 for an error in the
game, and 2 for a mistake in the command. Setting ` + "`NO_COLOR`" + ` turns colours off.
`

func TestCommandReferenceIsCurrent(t *testing.T) {
	root := newRootCommand(newTerminal(io.Discard, io.Discard))
	flagOwners := map[string]string{}
	text := "# Commands\n\n" + root.Long + "\n" + commandsIntroduction + "\n| Command | Does |\n|---|---|\n"
	for _, command := range root.Commands() {
		text += manual.FormatRow(fmt.Sprintf("[%s](#%[1]s)", command.Name()), command.Short)
	}
	text += "\nEvery command takes:\n" + describeFlags(root, flagOwners)
	manual.AssertGenerated(t, "reference/commands.md", text+describeCommands(root, "##", flagOwners))
}

func describeCommands(parent *cobra.Command, level string, flagOwners map[string]string) (text string) {
	for _, command := range parent.Commands() {
		text += fmt.Sprintf("\n%s %s\n\n`%s %s`\n\n%s\n", level, command.Name(), parent.CommandPath(), command.Use, manual.EscapeHTML(cmp.Or(command.Long, command.Short+".")))
		if command.Example != "" {
			text += "\n```sh" + strings.ReplaceAll("\n"+command.Example, "\n  ", "\n") + "\n```\n"
		}
		text += describeFlags(command, flagOwners) + describeCommands(command, level+"#", flagOwners)
	}
	return text
}

// describeFlags documents each flag under the first command that has it, which is recorded in flagOwners.
func describeFlags(command *cobra.Command, flagOwners map[string]string) (text string) {
	var owners []string
	sharedFlags := map[string][]string{}
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		name := "--" + flag.Name
		if owner := flagOwners[name+flag.Usage]; owner != "" {
			if sharedFlags[owner] == nil {
				owners = append(owners, owner)
			}
			sharedFlags[owner] = append(sharedFlags[owner], "`"+name+"`")
			return
		}
		flagOwners[name+flag.Usage] = command.Name()
		value, usage := pflag.UnquoteUsage(flag)
		if flag.NoOptDefVal == "" {
			name += " " + value
		}
		if flag.Shorthand != "" {
			name += "`, `-" + flag.Shorthand
		}
		text += manual.FormatRow("`"+name+"`", usage)
	})
	if text != "" {
		text = "\n| Flag | Meaning |\n|---|---|\n" + text
	}
	for _, owner := range owners {
		text += fmt.Sprintf("\nAs for [%s](#%[1]s): %s.\n", owner, strings.Join(sharedFlags[owner], ", "))
	}
	return text
}

// A documentedCommand is a command line in the manual, with its documented output.
type documentedCommand struct{ line, output string }

func extractCommands(block manual.Block) (commands []documentedCommand) {
	prompt, ok := map[string]string{"sh": "punchboard ", "console": "$ punchboard "}[block.Language]
	for line := range strings.Lines(block.Text) {
		if rest, found := strings.CutPrefix(line, prompt); ok && found {
			rest, _, _ = strings.Cut(rest, " #")
			rest, _, _ = strings.Cut(rest, " >")
			commands = append(commands, documentedCommand{line: strings.TrimSpace(rest)})
		} else if block.Language == "console" && commands != nil {
			commands[len(commands)-1].output += line
		}
	}
	return commands
}

func TestManualUsesOnlyValidCommandsAndFlags(t *testing.T) {
	for _, page := range manual.ReadPages(t) {
		for _, block := range page.Blocks {
			for _, call := range extractCommands(block) {
				assertCommand(t, exitOK, call.line+" --help")
			}
		}
	}
}

func TestTutorialCommandsProduceDocumentedOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	files, commandCount := map[string]string{}, 0
	for _, block := range manual.ReadPage(t, "tutorial.md").Blocks {
		if name := block.Attributes["file"]; name != "" {
			if !block.IsContinuation() {
				files[name] = ""
			}
			files[name] += block.Text
			writeFile(t, name, files[name])
		}
		for _, call := range extractCommands(block) {
			status := exitOK
			if strings.Contains(call.output, "error:") {
				status = exitGameError
			}
			if actual := filepath.ToSlash(assertCommand(t, status, call.line)); block.Language == "console" && actual != call.output {
				t.Errorf("tutorial.md:%d: `punchboard %s` prints:\n%s", block.Line, call.line, actual)
			}
			commandCount++
		}
	}
	if _, err := os.Stat("out/mine/kit.pdf"); err != nil {
		t.Errorf("after %d commands: %v", commandCount, err)
	}
}
