# shellcheck shell=bash
_nqueens() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices
    # Bash splits --name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $option in
    -f | --format) choices='tuple board plain csv json chess fen unicode svg grid' ;;
    --engine) choices="auto backtrack $(nqueens --version 2>/dev/null | sed -n 's/^kernels: //p')" ;;
    *)
        [[ $word == -* ]] && choices='
            -u --unique -l --limit --skip --any --random --uniform --seed --from -q
            --queen --block -p --puzzle -c --count -t --tuples -b --boards -f
            --format -1 --one-based --frequencies --estimate --within --show
            --generate --trace --stats --watch --delay --check --check-all -j
            --threads --progress --no-progress --engine --checkpoint --proof --shard --merge
            -h --help -V --version'
        ;;
    esac
    # shellcheck disable=SC2207
    COMPREPLY=($(compgen -W "${choices:-}" -- "$word"))
}
complete -o default -F _nqueens nqueens
