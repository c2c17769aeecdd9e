package server

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"punchboard/app/pipeline"
	"punchboard/app/simulation"
	"punchboard/components"
	"punchboard/components/report"
	"punchboard/components/simulate"
	"punchboard/components/simulate/engine"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// An analysisEvent is one line of a response, which is newline-delimited JSON. Every line but the last has only Progress.
type analysisEvent struct {
	Progress    *simulationProgress `json:"progress,omitempty"`
	Balance     *report.GameStats   `json:"balance,omitempty"`
	Settings    *simulationSettings `json:"settings,omitempty"`
	Report      *simulation.Report  `json:"report,omitempty"`
	Replay      *simulate.Replay    `json:"replay,omitempty"`
	Diagnostics []diag.Record       `json:"diagnostics,omitempty"`
}

type simulationProgress struct {
	PlayerCount int    `json:"players"`
	Phase       string `json:"phase"`
	Done        int    `json:"done"`
	Total       int    `json:"total"`
}

type simulationSettings struct {
	HasScript  bool     `json:"hasScript"`
	MinPlayers int      `json:"minPlayers"`
	MaxPlayers int      `json:"maxPlayers"`
	Bots       []string `json:"bots"`
}

// An analysisRequest is a request with the game's files as they are on disk.
type analysisRequest struct {
	*http.Request
	source         pipeline.Source
	files          *gamefs.FS
	diagnostics    *diag.List
	reportProgress simulate.Progress
}

// registerAnalysisRoutes adds the routes of the Numbers and Simulate views. They write no file, so `preview` has them too.
func (s *server) registerAnalysisRoutes(routes *http.ServeMux) {
	var cancelFuncs sync.Map // by the parameter id of each running simulation
	routes.Handle("GET /balance", s.newAnalysisRoute(handleBalance))
	routes.Handle("GET /simulation/settings", s.newAnalysisRoute(handleSimulationSettings))
	routes.Handle("GET /simulation", s.newAnalysisRoute(func(r analysisRequest) (analysisEvent, error) {
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		cancelFuncs.Store(r.FormValue("id"), cancel)
		defer cancelFuncs.Delete(r.FormValue("id"))
		return runSimulation(ctx, r)
	}))
	// Unlike closing the connection, this lets the simulation respond with the games that it finished.
	routes.HandleFunc("POST /simulation/stop", func(w http.ResponseWriter, r *http.Request) {
		value, _ := cancelFuncs.Load(r.URL.Query().Get("id"))
		if cancel, isRunning := value.(context.CancelFunc); isRunning {
			cancel()
		} else {
			http.NotFound(w, r)
		}
	})
}

// newAnalysisRoute responds with status 400 if handle returns an error before it has reported progress.
func (s *server) newAnalysisRoute(handle func(analysisRequest) (analysisEvent, error)) http.HandlerFunc {
	const progressInterval = 100 * time.Millisecond
	return func(w http.ResponseWriter, r *http.Request) {
		session, release, err := s.acquireEditSession(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		defer release()
		files, err := gamefs.Open(session.source.Dir, session.source.Root)
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		defer files.Close()
		w.Header().Set("Content-Type", "application/x-ndjson")
		var mutex sync.Mutex
		var nextReport time.Time
		request := analysisRequest{r, session.source, files, &diag.List{}, func(playerCount int, phase string, done, total int) {
			mutex.Lock()
			defer mutex.Unlock()
			if now := time.Now(); now.After(nextReport) {
				nextReport = now.Add(progressInterval)
				writeAnalysisEvent(w, analysisEvent{Progress: &simulationProgress{playerCount, phase, done, total}})
			}
		}}
		event, err := handle(request)
		if err != nil && nextReport.IsZero() {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if event.Diagnostics = toSortedRecords(request.diagnostics); err != nil {
			event.Diagnostics = append(event.Diagnostics, diag.Record{Severity: "error", Message: err.Error()})
		}
		writeAnalysisEvent(w, event)
	}
}

// writeAnalysisEvent ignores errors, which mean that the client disconnected.
func writeAnalysisEvent(w http.ResponseWriter, event analysisEvent) {
	_ = json.NewEncoder(w).Encode(event)
	_ = http.NewResponseController(w).Flush()
}

// loadGame returns nil if the game has errors. The page already shows its warnings.
func (r analysisRequest) loadGame() *components.Game {
	diagnostics := &diag.List{}
	game := components.Load(r.files, r.source.Variant, diagnostics)
	if diagnostics.HasErrors() {
		r.diagnostics.AddDiagnostics(diagnostics.All()...)
		return nil
	}
	return game
}

func handleBalance(r analysisRequest) (event analysisEvent, _ error) {
	if game := r.loadGame(); game != nil {
		stats := report.ComputeBalance(game, report.BalanceQuery{RankExpression: r.FormValue("rank"), FitField: r.FormValue("fit")}, r.diagnostics)
		event.Balance = &stats
	}
	return event, nil
}

func handleSimulationSettings(r analysisRequest) (event analysisEvent, _ error) {
	if game := r.loadGame(); game != nil && !game.Config.Simulation.Script.IsString() {
		event.Settings = &simulationSettings{}
	} else if game != nil {
		if rules := engine.Compile(game, r.diagnostics); rules != nil {
			event.Settings = &simulationSettings{true, rules.MinPlayers, rules.MaxPlayers, simulate.BotNames}
		}
	}
	return event, nil
}

// runSimulation reads the parameters players, games, bots, seed and replay, which are as the flags of `simulate`.
func runSimulation(ctx context.Context, r analysisRequest) (event analysisEvent, err error) {
	parseInteger := func(name string) int {
		value, parseErr := strconv.Atoi(cmp.Or(r.FormValue(name), "0"))
		err = cmp.Or(err, parseErr)
		return value
	}
	request := simulation.Request{Source: r.source, PlayerCount: parseInteger("players")}
	request.GameCount, request.Progress = parseInteger("games"), r.reportProgress
	request.Bots = strings.Fields(r.FormValue("bots"))
	replayNumber := parseInteger("replay")
	seed, seedErr := strconv.ParseUint(cmp.Or(r.FormValue("seed"), "1"), 10, 64)
	if request.Seed, err = seed, cmp.Or(err, seedErr); err != nil {
		return event, err
	}
	if replayNumber != 0 {
		event.Replay, err = simulation.ReplayGame(ctx, r.files, request, replayNumber, r.diagnostics)
	} else {
		event.Report, err = simulation.Simulate(ctx, r.files, request, r.diagnostics)
	}
	if ctx.Err() != nil {
		return event, nil
	}
	return event, err
}
