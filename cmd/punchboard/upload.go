package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"punchboard/app/export/upload"
	"punchboard/app/pipeline"
	"punchboard/internal/diag"
	"punchboard/internal/gcbudget"
)

// uploadService is replaced in tests.
var uploadService = upload.LiveService

const (
	apiKeyVariable   = "THEGAMECRAFTER_API_KEY"
	usernameVariable = "THEGAMECRAFTER_USERNAME"
	passwordVariable = "THEGAMECRAFTER_PASSWORD"
)

func newUploadCommand(term *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:     "upload " + upload.Target + " [GAME]",
		Short:   "Create or update a game in your account at a vendor",
		Long:    "Sends a game to The Game Crafter. " + upload.Disclaimer,
		Example: "  punchboard upload thegamecrafter mine --dry-run",
		RunE: func(*cobra.Command, []string) error {
			return newUsageErrorf("upload needs the vendor before the game, as in `punchboard upload %s mine`; there is no other vendor", upload.Target)
		},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	command.AddCommand(newGameCrafterCommand(term))
	return command
}

func newGameCrafterCommand(term *terminal) *cobra.Command {
	var games gameFlags
	var isDryRun bool
	options := upload.Options{Service: uploadService}
	command := &cobra.Command{
		Use:   upload.Target + " [GAME]",
		Short: "Create or update a game at The Game Crafter",
		Long: "Sends the pieces of `export thegamecrafter` to your account, and after that only what changed. It never publishes, orders or proofs.\n" +
			upload.Disclaimer + "\n" +
			"It asks for what " + apiKeyVariable + ", " + usernameVariable + " and " + passwordVariable + " don't give, and stores none of them.",
		Example: "  punchboard upload thegamecrafter mine --dry-run\n  punchboard upload thegamecrafter mine",
	}
	games.registerFlags(command)
	command.Flags().BoolVar(&isDryRun, "dry-run", false, "print the plan, with no account and no network")
	command.Flags().StringVar(&options.Designer, "designer", "", "create the game under the designer of this `NAME`, if the account has several")
	getPrintFlags := addPrintFlags(command, "stamp")
	command.RunE = func(command *cobra.Command, args []string) error {
		flags, err := getPrintFlags()
		if err != nil {
			return err
		}
		ctx := command.Context()
		return games.forEachGame(term, args, func(g game) error {
			if g.hasSiblings && !isDryRun {
				return newUsageErrorf("upload takes one game at a time, such as %s", g.dir)
			}
			checked, err := upload.GetTarget().CheckGame(ctx, g.files, pipeline.Options{Variant: games.variant, Flags: flags}, nil)
			if err != nil {
				return err
			}
			if err := term.reportDiagnostics(g.dir, checked.Diagnostics, false); err != nil {
				return err
			}
			plan, err := upload.BuildPlan(ctx, checked, g.source)
			if err != nil {
				return err
			}
			term.isQuiet = term.isQuiet && !isDryRun // the plan is what was asked for
			for _, line := range plan.FormatLines() {
				term.printLine("%s", g.source.CompleteCommands(line))
			}
			if isDryRun {
				term.printLine("Nothing was sent.")
				return nil
			}
			term.printLine("%s", upload.Disclaimer)
			if options.Credentials, err = readCredentials(ctx, term); err != nil {
				return err
			}
			return runUpload(ctx, term, plan, options)
		})
	}
	return command
}

func runUpload(ctx context.Context, term *terminal, plan *upload.Plan, options upload.Options) error {
	defer gcbudget.Set(&gcbudget.Raster)()
	clearLine := func() {}
	if term.isInteractive && !term.isQuiet {
		clearLine = func() { fmt.Fprint(term.err, "\r\x1b[K") }
		options.Progress = func(progress upload.Progress) {
			clearLine()
			fmt.Fprintf(term.err, "%3d%%  %.60s", 100*progress.Done/max(progress.Total, 1), diag.ReplaceControlChars(progress.Status))
		}
	}
	result, err := plan.Upload(ctx, options)
	clearLine()
	for _, warning := range result.Warnings {
		fmt.Fprintln(term.err, "warning:", diag.ReplaceControlChars(warning))
	}
	if err == nil {
		term.printLine("%s", result.FormatSummary())
	}
	return err
}

// readCredentials prompts for each value that is not in the environment.
func readCredentials(ctx context.Context, term *terminal) (credentials upload.Credentials, err error) {
	for _, input := range []struct {
		variable, prompt string
		value            *string
	}{
		{apiKeyVariable, "API key (not shown): ", &credentials.APIKey},
		{usernameVariable, "Username: ", &credentials.Username},
		{passwordVariable, "Password (not shown): ", &credentials.Password},
	} {
		if *input.value = os.Getenv(input.variable); *input.value != "" {
			continue
		}
		if !xterm.IsTerminal(int(os.Stdin.Fd())) {
			return credentials, newUsageErrorf("%s is not set, and there is no terminal to ask for it", input.variable)
		}
		if *input.value, err = promptForLine(ctx, term, input.prompt, input.variable != usernameVariable); err != nil {
			return credentials, err
		}
	}
	return credentials, nil
}

// promptForLine restores the terminal if ctx is cancelled while the read blocks.
func promptForLine(ctx context.Context, term *terminal, prompt string, isSecret bool) (string, error) {
	descriptor := int(os.Stdin.Fd())
	state, err := xterm.GetState(descriptor)
	if err != nil {
		return "", err
	}
	fmt.Fprint(term.err, prompt)
	var line string
	done := make(chan error, 1)
	go func() {
		if !isSecret {
			text, err := bufio.NewReader(os.Stdin).ReadString('\n')
			line = strings.TrimSpace(text)
			done <- err
			return
		}
		secret, err := xterm.ReadPassword(descriptor)
		fmt.Fprintln(term.err)
		line = string(secret)
		done <- err
	}()
	select {
	case err := <-done:
		return line, err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), xterm.Restore(descriptor, state))
	}
}
