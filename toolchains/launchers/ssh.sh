#!/bin/sh
# ssh.sh DESTINATION [SSH_OPTION...] -- [PREFIX...] RUNNER [COMMAND [OPTION VALUE]...]
# Runs a runner on another machine: copies it and its input there, and its output back. That machine
# needs only sh, tar, mktemp and a login without a password, and keeps nothing.
#
# No name or value from the user goes on ssh's command line, where the far shell would read it.
set -eu

fail() {
  printf 'ssh.sh: %s\n' "$1" >&2
  exit 4
}

quoted() { printf "'%s'" "$(printf '%s' "$1" | sed "s/'/'\\\\''/g")"; }

ssh='ssh -T -o BatchMode=yes'
while [ $# -gt 0 ] && [ "$1" != -- ]; do
  ssh="$ssh $(quoted "$1")"
  shift
done
[ $# -ge 2 ] || fail 'usage: ssh.sh DESTINATION [SSH_OPTION...] -- [PREFIX...] RUNNER [ARGUMENT...]'
shift

here=$(mktemp -d)
trap 'rm -rf "$here"' EXIT
mkdir "$here/send" "$here/send/bin" "$here/send/output"

# Assets may lie outside the golden folder, so the far side gets both under their whole paths.
send_assets() {
  find "$1" -follow -name '*.script' | while IFS= read -r script; do
    LC_ALL=C tr -d '\r\000' <"$script" | LC_ALL=C sed -n -E \
      's/^[^[:alnum:]#]*[Aa][Ss][Ss][Ee][Tt][[:space:]]+("[^"]*"|[^[:space:]]+)[[:space:]]+("([^"]*)"|([^[:space:]#=]+)).*/\3\4/p' |
      LC_ALL=C sed 's|\\|/|g' | while IFS= read -r asset; do
      file=${script%/*}/$asset
      [ -f "$file" ] || continue
      folder=$here/send/root$(cd -P -- "${file%/*}" && pwd)
      mkdir -p "$folder"
      [ -e "$folder/${file##*/}" ] || cp -- "$file" "$folder"
    done
  done
}

# The runner is the word before its command, or the last.
command=''
while [ $# -gt 1 ]; do
  case $2 in batch | check | dump | list | pack | trace | traits | verbs) break ;; esac
  command="$command $(quoted "$1")"
  shift
done
cp -- "$1" "$here/send/bin/"
chmod +x "$here/send/bin/${1##*/}"
command="$command $(quoted "bin/${1##*/}")"
shift

is_check=false
[ "${1:-}" != check ] || is_check=true
fetch=''
while [ $# -gt 0 ]; do
  word=$1
  shift
  command="$command $(quoted "$word")"
  [ $# -gt 0 ] || break
  name=${word#--}
  case $word in
    --output | --json | --dump)
      rm -f -- "$1"
      fetch="$fetch fetch $name $(quoted "$1");"
      command="$command output/$name"
      ;;
    --golden-dir)
      golden=$(cd -P -- "$1" && pwd)
      mkdir -p "$here/send/root$golden"
      cp -RL -- "$golden/." "$here/send/root$golden"
      send_assets "$golden"
      command="$command $(quoted "root$golden")"
      ;;
    --pack)
      cp -RL -- "$1" "$here/send/$name"
      command="$command $name"
      ;;
    --script)
      # For `check` it is a name, not a file.
      if [ $is_check = true ]; then
        command="$command $(quoted "$1")"
      else
        mkdir "$here/send/script"
        cp -- "$1" "$here/send/script/"
        command="$command $(quoted "script/${1##*/}")"
      fi
      ;;
    --*=*) continue ;;
    --*) command="$command $(quoted "$1")" ;;
    *) continue ;;
  esac
  shift
done

# The far end reads its input only to learn when this end is gone, and then stops the runner.
cat >"$here/send/run.sh" <<SCRIPT
cd "\${0%/*}" || exit 4
folder=\$PWD
exec 3<&0
$command >&2 </dev/null 3<&- &
runner=\$!
{ read -r line <&3; kill -9 \$runner; rm -rf "\$folder"; } >/dev/null 2>&1 &
watcher=\$!
wait \$runner
status=\$?
kill \$watcher
tar cf - output
cd / && rm -rf "\$folder"
exit \$status
SCRIPT

remote() { eval "$ssh"' "$1"'; }

# shellcheck disable=SC2016 # The far shell expands it.
unpack='sh -c '\''d=$(mktemp -d) && cd "$d" && tar xof - && echo "$d"'\'
there=$(tar cf - -C "$here/send" . | remote "$unpack" | tail -n 1)
case $there in
  '' | *[!A-Za-z0-9_./+-]*) fail 'could not copy the runner. Does ssh log in without a prompt?' ;;
esac

mkfifo "$here/alive"
status=0
# shellcheck disable=SC2094 # Holding the pipe open for writing keeps that input from ending.
remote "sh $there/run.sh" 4<>"$here/alive" <"$here/alive" >"$here/output.tar" || status=$?

# Only the named files, so that the far machine cannot write anywhere else.
# shellcheck disable=SC2317 # It is called through $fetch.
fetch() { tar xOf "$here/output.tar" "output/$1" >"$2" 2>/dev/null || rm -f -- "$2"; }
eval "$fetch"
exit $status
