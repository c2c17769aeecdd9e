package svgin

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"

	"punchboard/internal/limits"
)

type cssToken struct {
	kind css.TokenType
	text []byte
}

type cssTokens []cssToken

// tokenizeCSS replaces comments, and the HTML comment marks that old files put around a style sheet, with a space.
func (r *reader) tokenizeCSS(owner *element, source string) (tokens cssTokens) {
	if source == "" {
		return nil
	}
	for lexer := css.NewLexer(parse.NewInputString(source)); len(tokens) < limits.MaxSVGSegments; {
		switch kind, text := lexer.Next(); kind {
		case css.ErrorToken:
			return tokens
		case css.CommentToken, css.CDOToken, css.CDCToken:
			tokens = append(tokens, cssToken{css.WhitespaceToken, []byte(" ")})
		default:
			tokens = append(tokens, cssToken{kind, text})
		}
	}
	r.consumeBudget(owner, 0, limits.MaxSVGCost+1) // a token takes 32 bytes, so more than this count exhausts the budget
	return nil
}

// cutAt splits the tokens around the first of delimiters that is outside brackets, and returns that delimiter.
func (tokens cssTokens) cutAt(delimiters ...css.TokenType) (before cssTokens, delimiter css.TokenType, after cssTokens) {
	depth := 0
	for index, token := range tokens {
		switch kind := token.kind; {
		case depth == 0 && slices.Contains(delimiters, kind):
			return tokens[:index], kind, tokens[index+1:]
		case kind == css.FunctionToken || kind == css.LeftParenthesisToken || kind == css.LeftBraceToken:
			depth++
		case kind == css.RightParenthesisToken || kind == css.RightBraceToken:
			depth = max(depth-1, 0)
		}
	}
	return tokens, css.ErrorToken, nil
}

// cutRule splits off the first rule. A statement such as @import has no body.
func (tokens cssTokens) cutRule() (prelude string, body, rest cssTokens) {
	before, delimiter, rest := tokens.cutAt(css.LeftBraceToken, css.SemicolonToken)
	if delimiter == css.LeftBraceToken {
		body, _, rest = rest.cutAt(css.RightBraceToken)
	}
	return before.String(), body, rest
}

// cutDeclaration splits off the first `name: value`.
func (tokens cssTokens) cutDeclaration() (name, value string, rest cssTokens) {
	declaration, _, rest := tokens.cutAt(css.SemicolonToken)
	before, _, after := declaration.cutAt(css.ColonToken)
	return before.String(), after.String(), rest
}

// String returns the source text without surrounding space.
func (tokens cssTokens) String() string {
	var text strings.Builder
	for _, token := range tokens {
		text.Write(token.text)
	}
	return strings.TrimSpace(text.String())
}
