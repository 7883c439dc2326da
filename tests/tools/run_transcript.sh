#!/usr/bin/env bash
# run_transcript.sh PAGE TOOLS EXAMPLES: runs the ```console blocks of a Markdown page.
#
# A line `$ COMMAND`, with any `> MORE` lines after it, is run by bash in a scratch folder that
# holds a copy of EXAMPLES, with TOOLS on PATH. The lines that follow must equal its output and
# errors, where a line `...` stands for any lines. `$?` is the status of the command before.
# Without Spot, commands that have --ltl are left out and the exit code is 77, for "skipped".
# Those that name ltl2tgba see to it themselves.
set -uo pipefail
page=$(realpath "$1")
PATH=$(realpath "$2"):$PATH
export LC_ALL=C.UTF-8
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$3" "$scratch/examples"
cd "$scratch" || exit 2

mark=$'\f' # begins each line, so that `*` in a pattern skips whole lines only
command='' pattern='' expected='' status=0 outcome=0

finish_command() {
    [[ -n $command ]] || return
    if [[ $command == *--ltl* && $command != *ltl2tgba* ]] && ! command -v ltl2tgba >/dev/null; then
        ((outcome != 0)) || outcome=77
    else
        actual=$(bash -c "(exit $status); $command" 2>&1 </dev/null)
        status=$?
        # shellcheck disable=SC2053  # the right side is a pattern on purpose
        if [[ ${actual:+$mark${actual//$'\n'/$'\n'$mark}$'\n'} != $pattern ]]; then
            echo "$page:$command_line: \$ $command"
            diff -u --label expected --label actual <(echo -n "$expected") <(echo "$actual") | head -60
            outcome=1
        fi
    fi
    command='' pattern='' expected=''
}

number=0 in_block=false
while IFS= read -r line; do
    ((++number))
    if ! $in_block; then
        [[ $line == '```console' ]] && in_block=true
    elif [[ $line == '```' ]]; then
        finish_command
        in_block=false
    elif [[ $line == '$ '* ]]; then
        finish_command
        command=${line#'$ '} command_line=$number
    elif [[ -z $command ]]; then
        echo "$page:$number: a console block must begin with a command"
        outcome=1
    elif [[ -z $expected && $line =~ ^\>( |$) ]]; then
        command+=$'\n'${line:2}
    else
        expected+=$line$'\n'
        if [[ $line == ... ]]; then
            pattern+='*'
        else
            # shellcheck disable=SC2001  # only bash 5.2 can do this itself
            pattern+=$mark$(sed 's/[][\\*?()]/\\&/g' <<<"$line")$'\n'
        fi
    fi
done <"$page"
exit $outcome
