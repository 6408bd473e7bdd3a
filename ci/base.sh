# Chooses the commit that the change is compared with. Without one, what the change broke would pass for an old fault.
# `choose_base` sets `reason`, and `base` unless there is no change to judge. It fails if the base is not here.

WHOLE_HISTORY="Give the checkout fetch-depth: 0, or leave the checkout to this action."

holds() { git merge-base --is-ancestor "$2" "$1" 2> /dev/null; }
is_side_branch() { [ "$REF" != "refs/heads/$DEFAULT_BRANCH" ]; }

try_base() {
    base=$(git merge-base "$1" HEAD 2> /dev/null) && reason="Compared with ${base:0:10}, $2."
}

refuse() {
    reason=$1
    return 1
}

choose_base() {
    base=""
    if ! git rev-parse --verify --quiet HEAD > /dev/null; then
        refuse "No repository is checked out here. Leave the checkout to this action."
    elif [ -n "$TARGET_BRANCH" ]; then
        base_of_pull_request
    elif [ -n "$QUEUE_BASE" ]; then
        try_base "$QUEUE_BASE" "which is ahead of it in the merge queue" \
            || refuse "This clone lacks the merge queue's base. $WHOLE_HISTORY"
    elif [ -n "$BEFORE" ] && [[ $REF != refs/tags/* ]]; then
        base_of_push
    else
        reason="This is no pull request or push to a branch, so every file was checked and no fault counts as new."
    fi
}

base_of_pull_request() {
    local target="refs/remotes/origin/$TARGET_BRANCH"
    # The pull request's own record of its base can be older than the commit that it was merged with for this run.
    # The branch itself is no use once it has taken the pull request in.
    if holds "$target" "$PULL_HEAD" || ! try_base "$target" "where it leaves its target branch"; then
        try_base "$PULL_BASE" "the pull request's base" \
            || refuse "This clone lacks the pull request's base. $WHOLE_HISTORY" || return
    fi
    holds HEAD "$PULL_HEAD" || refuse "What is checked out lacks the pull request's commits, as it does under \
pull_request_target. Run this on pull_request, or check out the pull request's head with fetch-depth: 0 and give \
this action checkout: false."
}

base_of_push() {
    if holds HEAD "$BEFORE"; then
        try_base "$BEFORE" "where the branch was before this push"
    elif [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        refuse "This shallow clone lacks the commit that the push started from. $WHOLE_HISTORY"
    elif [[ $BEFORE =~ ^0+$ ]]; then
        base_of_new_branch
    else
        base_of_forced_push
    fi
}

base_of_new_branch() {
    if is_side_branch && ! git rev-parse --verify --quiet "refs/remotes/origin/$DEFAULT_BRANCH" > /dev/null; then
        refuse "This clone lacks the default branch, which a new branch is compared with. $WHOLE_HISTORY"
    else
        try_nearest_base "the branch is new" \
            || reason="This push starts a history of its own, so every file was checked and no fault counts as new."
    fi
}

base_of_forced_push() {
    local cause="what this forced push replaced is gone or unrelated"
    # No branch leads to what was replaced, so a clone lacks it, but the server keeps it for a while.
    git cat-file -e "$BEFORE" 2> /dev/null || git fetch --quiet --no-tags --no-recurse-submodules origin "$BEFORE"
    try_base "$BEFORE" "the last commit that this forced push kept" \
        || try_nearest_base "$cause" \
        || try_base "$(git rev-list --first-parent --max-parents=0 HEAD^ 2> /dev/null)" "the first of all, as $cause" \
        || refuse "This forced push replaced the whole history with one commit, so there is nothing to compare it \
with. Run flxgate check --all, and read its warnings."
}

# Branches other than the default are no guide: they may hold these very commits, unchecked.
try_nearest_base() {
    if is_side_branch; then
        try_base "refs/remotes/origin/$DEFAULT_BRANCH" "where it leaves the default branch, as $1" && return
    fi
    try_base "$FIRST_PUSHED^" "the parent of the first commit pushed, as $1"
}
