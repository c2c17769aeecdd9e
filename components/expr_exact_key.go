package components

import (
	"fmt"
	"strconv"
)

// appendExactKey appends a key that is equal for two values only if no expression can tell them apart. Value.Key is coarser:
// it equates 1 and 1.0, which print differently.
func appendExactKey(key []byte, v Value) []byte {
	payload := v.getPayload()
	key = strconv.AppendQuote(append(key, byte(v.kind)), v.text)
	key = strconv.AppendBool(strconv.AppendFloat(key, v.number, 'b', -1, 64), v.location == nil)
	if v.payload == nil {
		return key
	}
	key = fmt.Appendf(key, "%p%p%p%p%v%q%v[", payload.item, payload.collection, payload.odds, payload.die, payload.fraction, payload.keys, payload.copyInfo)
	if payload.collection == nil {
		for _, entry := range payload.list {
			key = appendExactKey(key, entry)
		}
	}
	return append(key, ']')
}

// computeExactKey evaluates nodes ahead of their place in an expression. If one fails, ok is false and the error is dropped,
// since a condition may keep the expression from ever evaluating that node.
func (r *evaluation) computeExactKey(nodes []compiledNode) (key string, ok bool) {
	if r.err != nil {
		return "", false
	}
	var bytes []byte
	for _, node := range nodes {
		if v := node.eval(r); r.consumeReadSteps(v) {
			bytes = appendExactKey(bytes, v)
		}
	}
	ok, r.err = r.err == nil, nil
	return string(bytes), r.consumeSteps(len(nodes)) && ok
}
