#compdef nqueens

_arguments -s -S \
  {-u,--unique}'[one of each class under rotation and reflection]' \
  {-l+,--limit=}'[the first K]:K: ' \
  --skip='[leave out the first K; past N = 28 it visits each]:K: ' \
  --any'[one, by the quickest way; N up to 100,000,000]' \
  --random'[one at random, or K with --limit; uniform if cheap]' \
  --uniform'[as --random, but exactly uniform; it costs a count]' \
  --seed='[make what is random repeatable]:S: ' \
  --from='[the columns of queens already in the first rows]:C,C,...: ' \
  '*'{-q+,--queen=}'[a queen already placed; repeatable]:SQUARE: ' \
  '*'--block='[a square that takes no queen; repeatable]:SQUARE: ' \
  {-p+,--puzzle=}'[a grid, FEN or CSPLib file, or a FEN; N is optional]:FILE:_files' \
  {-c,--count}'[the count, even with --limit; or -f csv, json]' \
  {-t,--tuples}'[a column for each row, as (1, 3, 0, 2)]' \
  {-b,--boards}'[each tuple with its board]' \
  {-f+,--format=}'[how to print solutions]:NAME:(tuple board plain csv json chess fen unicode svg grid)' \
  {-1,--one-based}'[count rows and columns from 1, in options too]' \
  --frequencies'[solutions through each square; or -f csv, json, svg]' \
  --estimate'[the count and its standard error; N up to 1,000]' \
  --within='[the error at which --estimate stops (default 1)]:PERCENT: ' \
  --show'[the board unsolved: a grid, or -f fen, unicode, svg]' \
  --generate'[likewise, a new puzzle with one solution; N <= 32]' \
  --trace'[the recursive search, a line a step]' \
  --stats'[its squares tried and queens placed, for each row]' \
  --watch'[its steps on a board redrawn in place]' \
  --delay='[milliseconds a step for --watch (default 150)]:MS: ' \
  --check'[test the solutions in each FILE, or standard input]' \
  --check-all'[also that each solution for N is there exactly once]' \
  {-j+,--threads=}'[default: the processors that this process may use]:T: ' \
  --progress'[show progress even off a terminal]' \
  --no-progress'[never show progress]' \
  --engine='[auto, backtrack, or a kernel of --version]:NAME:(auto backtrack portable avx2 avx512 neon)' \
  --proof='[with --limit 1 or --any, a proof for nqueens-verify]:FILE:_files' \
  --checkpoint='[keep a count, --any or --limit 1 in FILE, to resume]:FILE:_files' \
  --shard='[part I of K of a count or --any, as a result record]:I/K: ' \
  --merge'[combine the records in each FILE, or standard input]' \
  {-h,--help}'[this help]' \
  {-V,--version}'[the version, and the kernels that can run here]' \
  '*:N or file:_files'
