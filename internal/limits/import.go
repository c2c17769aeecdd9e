package limits

// MaxImportBytes bounds the spreadsheet and images that the editor accepts for one new game.
const MaxImportBytes = 2 << 30
