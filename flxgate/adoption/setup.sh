#!/bin/sh
# Run `sh flxgate-setup.sh` to set flxgate up in this clone. It needs no administrator, and is safe to repeat.
# Written by `flxgate init --setup-script`, for flxgate @VERSION@.
source=@SOURCE@
extras='@EXTRAS@'
case ${XDG_DATA_HOME:-} in
    /*) folder=$XDG_DATA_HOME/flxgate/@FOLDER@ ;;
    *) folder=$HOME/.local/share/flxgate/@FOLDER@ ;;
esac
own=$folder/bin/python

fail() {
    printf '\nIt did not work. %s\n' "$1"
    echo "If you need help, send the text in this window to whoever looks after the repository."
    exit 1
}

find_git() {
    git --version >/dev/null 2>&1 && return
    for apps in /Applications "$HOME/Applications"; do
        for place in "GitHub Desktop.app/Contents/Resources/app/git" Sourcetree.app/Contents/Resources/git_local \
            Fork.app/Contents/Resources/git-instance; do
            if "$apps/$place/bin/git" --version >/dev/null 2>&1; then
                PATH=$apps/$place/bin:$PATH
                return
            fi
        done
    done
    return 1
}

has_own_python() {
    "$own" -I -c 'import pip' >/dev/null 2>&1
}

# A Python counts only if the private copy that it makes works. Debian's cannot make one without python3-venv.
find_python() {
    has_own_python && return
    mkdir -p "$folder" && [ -w "$folder" ] || fail "The folder for flxgate cannot be written: $folder"
    for python in python3 python python3.14 python3.13 python3.12 python3.11 \
        "/Users/Shared/Epic Games"/UE_*/Engine/Binaries/ThirdParty/Python3/Mac/bin/python3 \
        "$HOME"/*/Engine/Binaries/ThirdParty/Python3/Linux/bin/python3; do
        "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1 &&
            "$python" -I -m venv --clear "$folder" && has_own_python && return
    done
    return 1
}

# A user's pip may be set to install with --user, which it refuses to do in a private copy of Python.
pip_install() {
    PIP_USER=0 "$own" -I -m pip install --quiet --disable-pip-version-check "$@"
}

case $0 in
    */*) CDPATH='' cd -- "${0%/*}/" || fail "This script's folder could not be opened." ;;
esac

echo "Looking for git..."
find_git || fail "Git was not found. Install it, then run this again."
git rev-parse --git-dir >/dev/null ||
    fail "Git cannot use this folder. Run the script in a clone of the repository, not in a downloaded copy."

echo "Looking for Python..."
find_python || fail "No Python 3.11 or later, with its venv module, was found. Install one, then run this again."

echo "Installing flxgate. This can take a few minutes..."
if ! pip_install --upgrade "$source"; then
    "$own" -I -m flxgate --version >/dev/null 2>&1 ||
        fail "flxgate could not be installed. Check your connection, then run this again."
    echo "flxgate could not be updated, so the copy that was installed earlier is used."
fi
[ -z "$extras" ] || pip_install $extras || fail "The libraries that read room geometry could not be installed."

echo "Setting this clone up..."
"$own" -I -m flxgate init @OPTIONS@ || fail "flxgate is installed, but it could not set this clone up."
printf '\nIt worked. flxgate now checks each commit that you make here.\n'
