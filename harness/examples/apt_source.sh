#!/bin/sh
# apt_source.sh PACKAGE FOLDER
# Runs `apt-get source PACKAGE` there, from the archive that this machine installs from. It needs no
# root and no deb-src line, since it keeps lists of its own.
set -eu
mkdir -p "$2/lists/partial" "$2/no-parts"
cd "$2"

# shellcheck disable=SC2016 # They are apt's own variables.
apt-get indextargets --format '$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
  'Identifier: Packages' | sed -n -E 's/^(Debian|Ubuntu) //p' |
  grep -v -E -e '-(security|updates|backports) [^ ]+$' | sort -u >sources.list
if [ ! -s sources.list ]; then
  echo 'apt_source.sh: apt knows no archive of Debian or Ubuntu. Run apt-get update.' >&2
  exit 1
fi

private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/no-parts" \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
private_apt source --download-only "$1"
