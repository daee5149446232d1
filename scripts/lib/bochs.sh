# shellcheck shell=bash
# Runs a static Linux executable on a processor emulated by Bochs, which has AVX-512 where QEMU has not.
# Bochs emulates a whole PC, so each run boots Linux from a small disk made for it.

# install_bochs TOOLS: installs Bochs, and puts a Linux kernel for it in the folder TOOLS.
install_bochs() (
    require_packages bochs bochs-term bochsbios vgabios busybox-static cpio mtools syslinux
    [[ ! -f $1/vmlinuz ]] || return 0
    step "Downloading a Linux kernel for Bochs"
    make_scratch
    cd "${scratch:?}" || exit
    apt-get download -qq "$(apt-cache depends linux-image-cloud-amd64 | awk '$1 == "Depends:" { print $2 }')"
    dpkg-deb --fsys-tarfile linux-image-*.deb | tar -x --wildcards './boot/vmlinuz-*'
    install -D -m 644 boot/vmlinuz-* "$1/vmlinuz"
)

# run_in_bochs TOOLS CPU_MODEL EXECUTABLE COMMAND: runs the shell COMMAND in a guest that has EXECUTABLE
# as /program. Prints the guest's output when it has finished, and fails unless COMMAND succeeded.
run_in_bochs() (
    local tools=$1 model=$2 executable=$3 command=$4 time_limit=20m
    make_scratch
    mkdir -p "$scratch/root/proc"
    cp "$executable" "$scratch/root/program"
    cd "$scratch" || exit

    cp /bin/busybox root/
    cat >root/init <<EOF
#!/busybox sh
/busybox mount -t proc proc /proc
$command
echo "guest exit status: \$?"
sleep 1 # lets the serial port drain
reboot -f
EOF
    chmod +x root/init
    (cd root && find . | cpio --quiet --create --format newc) >initrd

    local boot_options=(
        initrd=initrd console=ttyS0 quiet
        clearcpuid='xsaves,xsavec,pku,fsrm'        # Bochs reports these wrongly: Linux would hang or disable AVX
        acpi=off mitigations=off cryptomgr.notests # a quicker boot
        reboot=triple panic=-1                     # end in a triple fault, which stops Bochs
    )
    echo "default vmlinuz ${boot_options[*]}" >syslinux.cfg
    local cylinders=128 heads=16 sectors=63
    mformat -C -i disk -t $cylinders -h $heads -s $sectors ::
    syslinux disk
    mcopy -i disk "$tools/vmlinuz" initrd syslinux.cfg ::

    cat >bochsrc <<EOF
cpu: model=$model, ips=50000000, reset_on_triple_fault=0
memory: guest=1024, host=1024
ata0-master: type=disk, path=disk, cylinders=$cylinders, heads=$heads, spt=$sectors
boot: disk
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
panic: action=fatal
EOF
    # Debian's Bochs starts in its debugger, ignores SIGTERM, and has an exit status that tells nothing.
    printf '%s\n' continue quit >debugger
    touch serial
    TERM=vt100 timeout --foreground --kill-after 1 $time_limit bochs -q -f bochsrc -rc debugger </dev/null &>log || true

    tr -d '\r' <serial
    if ! grep -q '^guest exit status' serial; then
        tail log >&2
        fail "the guest crashed, or did not finish within $time_limit"
    fi
    grep -q '^guest exit status: 0' serial
)
