megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * threads))}
# 0 is all of the node's memory, and 1 is what Slurm assumes of a node that it was not told about.
[ "$megabytes" -le 1 ] || set -- "$@" --memory "$((megabytes * 3 / 4))M"
