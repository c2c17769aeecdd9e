package upload

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"punchboard/app/export/exportio"
	"punchboard/internal/output"
	"punchboard/internal/units"
)

// Options configure one upload.
type Options struct {
	Service     Service
	Credentials Credentials
	Designer    string         // the designer of a new game; needed only if the account has several
	Progress    func(Progress) // may be nil
}

// Progress is the state of a running upload. Done and Total count images and components.
type Progress struct {
	Status string `json:"status"`
	Done   int    `json:"done"`
	Total  int    `json:"total"`
}

// A Result describes an upload, which may have failed.
type Result struct {
	ImageCount int      `json:"imageCount"` // images sent
	Warnings   []string `json:"warnings"`
}

// FormatSummary describes a successful upload.
func (r Result) FormatSummary() string {
	return fmt.Sprintf("Sent %s, and read every component back. Nothing was published, ordered or marked as proofed: proof the game at thegamecrafter.com.",
		units.FormatCount(r.ImageCount, "image"))
}

// An uploader makes the account match a manifest.
type uploader struct {
	*client
	*manifest
	options      Options
	journal      *journal
	products     map[string]remoteProduct // by identity
	progress     Progress
	imageCount   int
	createdCount int // objects that are known to have been created
}

// errFileMissing restarts a pass after a file was found to have been deleted from the account.
var errFileMissing = errors.New("an uploaded image is no longer in the account")

// Upload carries out the plan, and also restores what was changed or deleted at the vendor. After any error it can be run again.
func (p *Plan) Upload(ctx context.Context, options Options) (Result, error) {
	if options.Service.BaseURL == "" {
		return Result{}, errors.New("Options.Service is not set")
	}
	if c := options.Credentials; c.APIKey == "" || c.Username == "" || c.Password == "" {
		return Result{}, errors.New("an upload needs an API key, a username and a password")
	}
	options.Credentials.APIKey, options.Credentials.Username = strings.TrimSpace(options.Credentials.APIKey), strings.TrimSpace(options.Credentials.Username)
	unlock, err := output.AcquireLock(p.source.Dir, "upload")
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	u := &uploader{client: &client{service: options.Service, credentials: options.Credentials}, manifest: p.manifest, options: options}
	u.reportDelay = u.reportStatus
	if u.journal, err = readJournal(p.source.Dir, p.source.Variant); err != nil {
		return Result{}, err
	}
	defer u.deleteSession(ctx)
	if err = u.checkAccount(ctx); err == nil {
		err = u.runPasses(ctx)
	}
	if err != nil && ctx.Err() != nil {
		err = ErrInterrupted
	}
	return Result{u.imageCount, u.warnings}, err
}

func (u *uploader) reportStatus(status string) {
	if u.progress.Status = status; u.options.Progress != nil {
		u.options.Progress(u.progress)
	}
}

// checkAccount logs in, and validates what it can before anything is written.
func (u *uploader) checkAccount(ctx context.Context) error {
	u.reportStatus("Logging in")
	if err := u.createSession(ctx); err != nil {
		return err
	}
	if owner := u.journal.entries[userKey].ID; owner != "" && owner != u.userID && u.journal.entries[gameKey].ID != "" {
		return fmt.Errorf("%s records an upload to another account; log in to that one, or move the file away to upload as a new game", u.journal.path)
	}
	if _, err := u.restoreSession(ctx); err != nil {
		return err
	}
	return u.checkProducts(ctx)
}

// A remoteProduct is an entry of the service's product list.
type remoteProduct struct {
	Identity     scalar `json:"identity"`
	Relationship scalar `json:"relationship"`
	Size         struct {
		Pixels []scalar `json:"pixels"`
	} `json:"size"`
}

// checkProducts compares the catalog with the service's current list, since the service may accept an image of the wrong size.
func (u *uploader) checkProducts(ctx context.Context) error {
	products, err := decodeResult[[]remoteProduct](u.sendRequest(ctx, request{method: http.MethodGet, path: "/tgc/products"}))
	if err != nil {
		return fmt.Errorf("reading the product list: %w", err)
	}
	u.products = map[string]remoteProduct{}
	for _, product := range products {
		u.products[string(product.Identity)] = product
	}
	for _, c := range u.components {
		width, height := c.product.PixelSize()
		product, isListed := u.products[c.product.Name]
		if !isListed {
			return fmt.Errorf("%s: The Game Crafter does not list the product %s; choose another under [export.%s]", c.fields["name"], c.product.Name, Target)
		}
		if pixels := product.Size.Pixels; len(pixels) == 2 && fmt.Sprint(pixels) != fmt.Sprint([]int{width, height}) {
			return fmt.Errorf("%s: The Game Crafter lists %s as %s × %s pixels, but the images are %d × %d; correct it under [export.%s.products.%s]",
				c.fields["name"], c.product.Name, u.redactText(string(pixels[0])), u.redactText(string(pixels[1])), width, height, Target, c.product.Name)
		}
	}
	return nil
}

// runPasses repeats runPass after an uncertain failure, for as long as passes create objects.
func (u *uploader) runPasses(ctx context.Context) (err error) {
	if err := u.journal.openFile(); err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, u.journal.closeFile()) }()
	for attempt := 0; ; attempt++ {
		previousCount := u.createdCount
		if err = u.runPass(ctx); err == nil {
			return nil
		}
		if u.createdCount > previousCount {
			attempt = 0
		}
		if !errors.Is(err, errUncertain) && !errors.Is(err, errFileMissing) || attempt == len(retryDelays) {
			return fmt.Errorf("uploading %s: %w", u.subject, err)
		}
		if err := u.waitForRetry(ctx, attempt); err != nil {
			return err
		}
	}
}

// runPass is idempotent. It sends the images first, so that an interruption rarely leaves the game partly updated.
func (u *uploader) runPass(ctx context.Context) error {
	u.subject = "the game"
	for _, step := range []func(context.Context) error{u.resolvePending, u.syncGame, u.syncFolder, u.sendImages, u.removeObsoleteComponents} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	for _, c := range u.components {
		u.subject = c.fields["name"]
		u.reportStatus("Updating " + u.subject)
		if err := u.syncComponent(ctx, c); err != nil {
			return err
		}
		u.progress.Done++
	}
	return nil
}

// sendImages renders on all cores and sends one image at a time, so that memory is independent of the number of images.
func (u *uploader) sendImages(ctx context.Context) error {
	var images []exportio.Image
	keysByName := map[string]string{}
	for _, image := range u.listMissingImages(u.journal) {
		images, keysByName[image.Name] = append(images, image.Image), image.key
	}
	u.progress.Done, u.progress.Total = u.imageCount, u.imageCount+len(images)+len(u.components)
	var mutex sync.Mutex
	var sendErr error
	buffers := sync.Pool{New: func() any { return &bytes.Buffer{} }}
	return exportio.RenderImages(ctx, images, func(file exportio.Image, encode func(io.Writer) error) error {
		png := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(png)
		png.Reset()
		if err := encode(png); err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		if sendErr != nil {
			return sendErr
		}
		u.subject = file.Name
		u.reportStatus("Sending images")
		values := fields{"name": file.Name, "folder_id": u.journal.entries[folderKey].ID}
		if sendErr = u.createObject(ctx, entry{Key: keysByName[file.Name], Type: fileType}, values, png.Bytes()); sendErr == nil {
			u.progress.Done++
		}
		return sendErr
	})
}
