# Turns a CSPLib board (problem 79 or 80) into a general solver's input.
#   awk -v form=cnf -f encode.awk BOARD    a variable for each free square, and pairwise clauses
#   awk -v form=asp -f encode.awk BOARD    an answer set program
{ text = text " " $0 }

function clause(literals) { clauses[++clause_count] = literals " 0" }

function print_cnf(    a, b, i, rows, columns, down, across) {
    for (a = 1; a <= free; ++a) {
        rows[row[a]] = rows[row[a]] " " a
        columns[column[a]] = columns[column[a]] " " a
        for (b = a + 1; b <= free; ++b) {
            down = row[a] - row[b]
            across = column[a] - column[b]
            if (down == 0 || across == 0 || down == across || down == -across)
                clause(-a " " (-b))
        }
    }
    for (i = 0; i < n; ++i) {
        clause(rows[i])
        clause(columns[i])
    }
    print "p cnf", free, clause_count
    for (i = 1; i <= clause_count; ++i) print clauses[i]
}

function print_asp(    a) {
    for (a = 1; a <= free; ++a) print "{ q(" row[a] "," column[a] ") }."
    print ":- R = 0.." n - 1 ", not 1 { q(R,C) } 1."
    print ":- C = 0.." n - 1 ", not 1 { q(R,C) } 1."
    print ":- D = 0.." 2 * n - 2 ", 2 { q(R,C) : R + C = D, q(R,C) }."
    print ":- D = " 1 - n ".." n - 1 ", 2 { q(R,C) : R - C = D, q(R,C) }."
}

END {
    diagonals = text ~ /diags/
    gsub(/[^0-9]+/, " ", text)
    count = split(text, number, " ")
    n = number[1]
    for (i = diagonals ? 3 : 2; i < count; i += 2) listed[number[i], number[i + 1]] = 1
    for (r = 0; r < n; ++r) {
        for (c = 0; c < n; ++c) {
            if (diagonals ? (r + c, 1) in listed || (r - c + n - 1, 0) in listed \
                          : (r + 1, c + 1) in listed)
                continue
            row[++free] = r
            column[free] = c
        }
    }
    if (form == "cnf") print_cnf(); else print_asp()
}
