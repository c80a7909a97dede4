#!/bin/sh
# download.sh FOLDER
# Runs `apt-get source box2d` there, from the archive that this machine installs from. It needs no
# root and no deb-src line, since it keeps lists of its own.
set -eu
mkdir -p "$1/lists/partial" "$1/no-parts"
cd "$1"

# shellcheck disable=SC2016 # They are apt's own variables.
apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
  'Identifier: Packages' | sed -n -E 's/^(Debian|Ubuntu) //p' |
  grep -v -E -e '-(security|updates|backports) [^ ]+$' | sort -u >sources.list
if [ ! -s sources.list ]; then
  echo 'download.sh: apt knows no archive of Debian or Ubuntu. Run apt-get update.' >&2
  exit 1
fi

private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/no-parts" \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt source --download-only box2d
