// Cells that are not what they seem: dates and declared categories that stand for numbers, and numbers such
// as -9999 that stand for a gap.
#pragma once

#include "io/data/selection.h"

namespace mlpviz {

// Turns a column of nearly all dates into days. Other cells stay, for `require_numbers` to refuse.
void read_dates(TableColumn& column);

// Turns the values of a nominal column into numbers, if they all are.
void read_nominal_as_numbers(TableColumn& column);

// A sentinel is a negative number of three nines or more, at least ten times as low as each other number of
// its column. Makes its cells gaps, and notes it. One above zero could be a price, and only gets a note.
void find_sentinel(TableColumn& column, const TableFormat& format, Notes& notes);

// Reads the chosen columns as those of the table that a network was trained on.
void read_as_trained(Table& table, const ColumnChoice& choice, const Coding& coding);

// No number above this is taken for a gap in a column like the trained one.
double highest_sentinel(const Column& trained);

}  // namespace mlpviz
