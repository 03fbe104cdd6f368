//! The seccomp filters: what Landlock does not cover.
//!
//! They are assembled here because one filter must give two different errors, which the crates for this
//! cannot express.

use std::io;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, c_long, sock_filter,
};

use crate::exec::os::unix::checked;
use crate::exec::spawn::Privileges;

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const REFUSE: u32 = libc::SECCOMP_RET_ERRNO | libc::EPERM as u32;
/// Libraries answer this by trying an older call.
const UNKNOWN: u32 = libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32;

/// The kernel's name for this processor's calling convention, where we know its calls.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xc000_003e)
} else if cfg!(target_arch = "aarch64") {
    Some(0xc000_00b7)
} else {
    None
};

/// `fchmodat2`. It and all later calls are unknown to programs, so that a new kernel opens no new way out.
const FIRST_UNVETTED_CALL: u32 = 452;

/// Their arguments are out of a filter's sight, or they hold memory and disk that we do not count.
const UNKNOWN_CALLS: &[c_long] =
    &[libc::SYS_clone3, libc::SYS_io_uring_setup, libc::SYS_memfd_create, libc::SYS_memfd_secret];

const REFUSED_CALLS: &[c_long] = &[
    // The network.
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_bind,
    // Other processes.
    libc::SYS_ptrace,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_pidfd_send_signal,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setattr,
    // Leaving the session, or the namespaces.
    libc::SYS_setsid,
    libc::SYS_unshare,
    libc::SYS_setns,
    // Things that outlive a process.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    // The kernel's own machinery.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_open_by_handle_at,
    // Owners and attributes of files.
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// Linkers need these for their output. Landlock cannot confine them to a folder.
const TOOL_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    libc::SYS_fallocate,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

const FORK_CALLS: &[c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_fork,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_vfork,
];

const FS_IOC_FSSETXATTR: u32 = 0x401c_5820;

/// Typing into a terminal, and changing the flags of a file that is open only for reading.
const REFUSED_IOCTLS: [u32; 4] =
    [libc::TIOCSTI as u32, libc::TIOCLINUX as u32, libc::FS_IOC_SETFLAGS as u32, FS_IOC_FSSETXATTR];

fn statement(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn jump(test: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    sock_filter { code: (BPF_JMP | test) as u16, jt: if_true as u8, jf: if_false as u8, k }
}

fn answer(action: u32) -> sock_filter {
    statement(BPF_RET, action)
}

/// Loads the low half of an argument.
fn argument(index: u32) -> sock_filter {
    statement(BPF_LD | BPF_ABS, 16 + 8 * index)
}

/// Answers `action` if the loaded word is one of the values, and otherwise goes on.
fn when_any(values: &[u32], action: u32) -> Vec<sock_filter> {
    let last = values.len().saturating_sub(1);
    let tests = values
        .iter()
        .enumerate()
        .map(|(at, &value)| jump(BPF_JEQ, value, last - at, usize::from(at == last)));
    tests.chain((!values.is_empty()).then(|| answer(action))).collect()
}

pub(super) struct Filter(Vec<sock_filter>);

impl Filter {
    pub(super) fn is_supported() -> bool {
        // SAFETY: a null program cannot be installed; a kernel with filters says that it is a bad address.
        let probe =
            checked(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, 0, 0usize) });
        ARCHITECTURE.is_some() && probe.is_err_and(|error| error.raw_os_error() == Some(libc::EFAULT))
    }

    /// The start of any filter, which ends with the call's number loaded.
    fn new() -> Self {
        Self(vec![
            statement(BPF_LD | BPF_ABS, 4),
            jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0),
            answer(UNKNOWN),
            statement(BPF_LD | BPF_ABS, 0),
            jump(BPF_JGE, FIRST_UNVETTED_CALL, 0, 1),
            answer(UNKNOWN),
        ])
    }

    /// What process `pid` must be refused and its warden must not, if there is anything.
    /// `signals_scoped` says that Landlock already confines its signals.
    pub(super) fn own(privileges: Privileges, pid: u32, signals_scoped: bool) -> Option<Self> {
        if signals_scoped && privileges == Privileges::Program {
            return None;
        }
        let mut filter = Self::new();
        // One signal to the group must end all its processes, however fast they multiply.
        filter.answer_all(&[libc::SYS_setpgid], REFUSE);
        if !signals_scoped {
            filter.only_for(libc::SYS_kill, &[0, pid]);
            filter.only_for(libc::SYS_rt_sigqueueinfo, &[pid]);
            // `abort` needs these, so they stay open where a child's number cannot be known.
            if privileges == Privileges::Program {
                for call in [libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_rt_tgsigqueueinfo] {
                    filter.only_for(call, &[pid]);
                }
            }
        }
        Some(filter)
    }

    /// The filter of a warden and of all that it starts. A fork that shows the password is allowed.
    pub(super) fn inherited(privileges: Privileges, password: u32) -> Self {
        let mut filter = Self::new();
        filter.answer_all(UNKNOWN_CALLS, UNKNOWN);
        filter.answer_all(REFUSED_CALLS, REFUSE);
        if privileges != Privileges::Tool {
            filter.answer_all(TOOL_CALLS, REFUSE);
        }
        if matches!(privileges, Privileges::Program | Privileges::NativeHost) {
            filter.answer_all(FORK_CALLS, REFUSE);
            let thread = vec![argument(0), jump(BPF_JSET, libc::CLONE_THREAD as u32, 0, 1), answer(ALLOW)];
            // The native host forks with no flags at all, which no library does.
            let host = when_any(if privileges == Privileges::NativeHost { &[0] } else { &[] }, ALLOW);
            let tests = [thread, host, vec![argument(2)], when_any(&[password], ALLOW)];
            filter.inspect(libc::SYS_clone, tests.concat(), REFUSE);
        }
        filter.only_for(libc::SYS_prlimit64, &[0]);
        filter.only_for(libc::SYS_sched_setaffinity, &[0]);
        // Runtimes talk to themselves over pairs. A datagram pair could also send to any named socket.
        let kind = vec![argument(1), statement(BPF_ALU | BPF_AND, 0xf)];
        let connected = when_any(&[libc::SOCK_STREAM as u32, libc::SOCK_SEQPACKET as u32], ALLOW);
        filter.inspect(libc::SYS_socketpair, [kind, connected].concat(), REFUSE);
        filter.inspect(
            libc::SYS_ioctl,
            [vec![argument(1)], when_any(&REFUSED_IOCTLS, REFUSE)].concat(),
            ALLOW,
        );
        filter
    }

    fn answer_all(&mut self, calls: &[c_long], action: u32) {
        self.0.extend(when_any(&calls.iter().map(|&call| call as u32).collect::<Vec<_>>(), action));
    }

    /// Runs `tests` on one call, and answers `otherwise` if none of them answers.
    fn inspect(&mut self, call: c_long, tests: Vec<sock_filter>, otherwise: u32) {
        self.0.push(jump(BPF_JEQ, call as u32, 0, tests.len() + 1));
        self.0.extend(tests);
        self.0.push(answer(otherwise));
    }

    /// Allows a call only if its first argument names one of these processes.
    fn only_for(&mut self, call: c_long, pids: &[u32]) {
        self.inspect(call, [vec![argument(0)], when_any(pids, ALLOW)].concat(), REFUSE);
    }

    /// Allows whatever has not been answered, and puts this process under the filter.
    pub(super) fn install(mut self) -> io::Result<()> {
        self.0.push(answer(ALLOW));
        let program = libc::sock_fprog { len: self.0.len() as u16, filter: self.0.as_mut_ptr() };
        // Without this flag older kernels slow a filtered program down, against speculation attacks.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // SAFETY: the program points at `self`, and the kernel copies it.
        checked(unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program) })
            .map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::{Filter, Privileges};

    /// A new kernel never takes this path, so it is tried on one thread of the test.
    #[test]
    fn without_landlock_the_filter_confines_signals() {
        if !Filter::is_supported() {
            return eprintln!("skipped: no seccomp");
        }
        let mut other = std::process::Command::new("sleep").arg("20").spawn().unwrap();
        let pids = [std::process::id(), other.id()];
        let reachable = std::thread::spawn(move || {
            // SAFETY: this changes only the thread, and signal zero is not delivered.
            unsafe {
                libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
                Filter::own(Privileges::Program, pids[0], false).unwrap().install().unwrap();
                pids.map(|pid| {
                    [libc::kill(pid as _, 0) == 0, libc::syscall(libc::SYS_tgkill, pid, pid, 0) == 0]
                })
            }
        });
        let reachable = reachable.join();
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!(reachable.unwrap(), [[true, true], [false, false]]);
    }
}
