threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
set -- "$@" --host "$SLURMD_NODENAME" --threads "$threads"
