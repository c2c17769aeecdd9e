// Package spreadsheet reads spreadsheets, as people save and type them, into headers and rows.
//
// excelize formats XLSX dates and times. Two jobs that it also offers are done here; docs/performance.md has the measurements.
//
//   - Reading a sheet. excelize's row iterator is about as fast, but gives only text. A cell's type, formula and runs, and the
//     merged ranges, need the whole sheet in memory, which at limits.Cells takes four times the memory. It also allocates a
//     row up to its last cell, and a whole text, before limits.MaxColumns or limits.MaxCellBytes can refuse them.
//   - Formatting numbers and text. excelize is wrong on conditions, zero and text sections, fractions, literals and decimal
//     rounding. TestNumberFormatsMatchLibreOffice holds ours to LibreOffice's results.
package spreadsheet
