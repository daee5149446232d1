# SLURM_JOB_ID would name the whole array in one of its jobs.
job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID

say() {
    printf '%s job %s: %s\n' "$(date '+%F %T')" "$job" "$*"
}

# Slurm writes this script afresh at each start.
node_has_recorded() {
    find "$dir/records/" -type f -newer "$0" -exec grep -lF " $SLURMD_NODENAME/" {} + | grep -q .
}

# The only place where the job requeues itself. After pre-emption Slurm does it, and after scancel nobody should.
near_time_limit() {
    interrupted=yes
    if node_has_recorded; then
        say "the time limit is near: requeueing"
        # Incomplete: not if it has been cancelled meanwhile.
        scontrol requeue Incomplete "$job" || say "could not requeue: run 'queens campaign slurm' again"
    else
        say "the time limit is near and no task has finished, so it will not requeue: ask for a longer --time"
    fi
}

stop() {
    interrupted=yes
    kill -TERM "$worker" 2>/dev/null
}

# A shell sees signals while it waits, but not while a command runs in the foreground.
"$queens" campaign work "$dir" "$@" &
worker=$!
trap near_time_limit USR1
trap stop TERM
say "working as process $worker, with $*"
while
    interrupted=
    wait "$worker"
    status=$?
    [ "$interrupted" ] && [ "$status" -gt 128 ]
do :; done
say "the worker ended with status $status"
exit "$status"
