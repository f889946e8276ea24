# Makes a planted board in CSPLib's format: the squares of one solution are free, and in each row
# K more. It has its own random numbers, so that every awk makes the same board.
#   nqueens N --random --seed S | awk -v k=K -v seed=S -f plant.awk
function below(limit) {
    seed = seed * 48271 % 2147483647
    return seed % limit
}

{
    gsub(/[^0-9]+/, " ")
    print "letting n =", NF
    printf "letting blocks = ["
    for (row = 1; row <= NF; ++row) {
        split("", is_free)
        is_free[$row + 1] = 1
        for (more = 0; more < k; more += !is_free[below(NF) + 1]++) continue
        for (column = 1; column <= NF; ++column)
            if (!is_free[column]) printf "%s[%d,%d]", blocks++ ? ",\n" : "", row, column
    }
    print "]"
}
