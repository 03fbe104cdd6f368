//! Containment: Landlock for files and signals, seccomp for the rest, and no capabilities.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::sync::OnceLock;

use banrye_text::{Phrase, phrase};
use landlock::{
    ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};
use rustix::thread::{self, CapabilitySet};

use super::cores;
use super::filter::Filter;
use crate::exec::os::unix::{Pid, checked};
use crate::exec::spawn::{Privileges, SpawnSpec};

/// The first version of Landlock that stops truncation, and the first that stops signals.
const LANDLOCK_TRUNCATE: i64 = 3;
const LANDLOCK_SIGNALS: i64 = 6;

/// What the running kernel offers.
#[derive(Clone, Copy)]
struct Kernel {
    /// Landlock's version, or zero.
    landlock: i64,
    seccomp: bool,
}

impl Kernel {
    fn running() -> Self {
        static KERNEL: OnceLock<Kernel> = OnceLock::new();
        const ASK_VERSION: u32 = 1;
        *KERNEL.get_or_init(|| Self {
            // SAFETY: with this flag the call reads no memory and makes nothing.
            landlock: unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) }
                .max(0) as _,
            seccomp: Filter::is_supported(),
        })
    }

    fn gaps(self) -> Option<Phrase> {
        let gaps = [
            (self.landlock == 0, phrase!("writing to your files", "파일 쓰기")),
            (
                (1..LANDLOCK_TRUNCATE).contains(&self.landlock),
                phrase!("emptying your files", "파일 내용 지우기"),
            ),
            (
                !self.seccomp,
                phrase!("using the network or starting processes", "네트워크 사용과 프로세스 생성"),
            ),
            (
                self.landlock < LANDLOCK_SIGNALS,
                phrase!("signalling your processes", "다른 프로세스에 시그널 보내기"),
            ),
        ];
        let open = gaps.into_iter().filter(|(open, _)| *open).map(|(_, gap)| gap);
        let list = open.reduce(|list, gap| phrase!("{list}, {gap}", "{list}, {gap}"))?;
        Some(phrase!(
            "this kernel cannot always stop a program from {list}; Linux 6.12 with Landlock and seccomp can",
            "이 커널에서는 다음을 완전히 막지 못합니다: {list}. Landlock과 seccomp가 켜진 Linux 6.12 이상이 필요합니다"
        ))
    }
}

/// What this kernel cannot stop a contained program from doing.
pub fn containment_gaps() -> Option<Phrase> {
    Kernel::running().gaps()
}

/// What a warden prepares once, for all the programs that it starts.
///
/// Compiling a filter takes a third as long as a whole run of a small program, so the warden takes the
/// filter upon itself and its children inherit it. It keeps the right to fork by knowing a password.
pub(in crate::exec) struct Confinement {
    password: u32,
    sandbox: Option<Sandbox>,
}

struct Sandbox {
    /// None on a kernel without Landlock.
    rules: Option<OwnedFd>,
    privileges: Privileges,
}

impl Confinement {
    /// Later specs for the same warden must agree with this one on privileges, folders and containment.
    pub(in crate::exec) fn establish(spec: &SpawnSpec) -> io::Result<Self> {
        let password = RandomState::new().hash_one(()) as u32;
        // Huge pages would make the memory of a sparse array depend on the machine's settings.
        let _ = thread::disable_transparent_huge_pages(true);
        if !spec.contained {
            return Ok(Self { password, sandbox: None });
        }
        let rules = rules(spec).map_err(io::Error::other)?.into();
        thread::set_no_new_privs(true)?;
        drop_capabilities();
        if Kernel::running().seccomp {
            Filter::inherited(spec.privileges, password).install()?;
        }
        Ok(Self { password, sandbox: Some(Sandbox { rules, privileges: spec.privileges }) })
    }

    /// Like `fork`.
    ///
    /// # Safety
    ///
    /// The process must have one thread.
    pub(in crate::exec::os::unix) unsafe fn fork(&self) -> io::Result<Pid> {
        let flags = libc::SIGCHLD as usize;
        // SAFETY: with these flags the third argument is not read, and the child gets a copy of the stack.
        checked(unsafe {
            libc::syscall(libc::SYS_clone, flags, 0usize, self.password as usize, 0usize, 0usize)
        })
        .map(|pid| pid as Pid)
    }

    /// All that a child does to itself before `exec`, beyond its resource limits.
    pub(in crate::exec::os::unix) fn enter(&self, spec: &SpawnSpec) -> io::Result<()> {
        // SAFETY: these calls change only attributes of this process.
        unsafe {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL, 0, 0, 0);
            if spec.fixed_addresses {
                libc::personality(libc::ADDR_NO_RANDOMIZE as _);
            }
        }
        cores::move_to(&spec.cores);
        let Some(Sandbox { rules, privileges }) = &self.sandbox else { return Ok(()) };
        if let Some(rules) = rules {
            // SAFETY: the descriptor is a ruleset.
            checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.as_raw_fd(), 0) })?;
        }
        let kernel = Kernel::running();
        let own = Filter::own(*privileges, std::process::id(), kernel.landlock >= LANDLOCK_SIGNALS);
        own.filter(|_| kernel.seccomp).map_or(Ok(()), Filter::install)
    }
}

/// The crate leaves out whatever the kernel does not know.
fn rules(spec: &SpawnSpec) -> Result<RulesetCreated, RulesetError> {
    let writing = AccessFs::from_write(ABI::V3);
    Ruleset::default()
        .handle_access(writing)?
        .scope(Scope::Signal | Scope::AbstractUnixSocket)?
        .create()?
        .add_rules(path_beneath_rules(&spec.writable, writing))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))
}

/// Leaves root only its right to read other users' files, where its programs may well be.
fn drop_capabilities() {
    let kept = CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    let Ok(mut sets) = thread::capabilities(None) else { return };
    if !(sets.effective | sets.permitted | sets.inheritable).is_empty() {
        // `exec` offers root its whole bounding set, and a gain on offer clears the personality.
        let all = (0..u64::BITS).map(|bit| CapabilitySet::from_bits_retain(1 << bit));
        for capability in all.filter(|&capability| !kept.contains(capability)) {
            let _ = thread::remove_capability_from_bounding_set(capability);
        }
        sets.effective &= kept;
        sets.permitted &= kept;
        sets.inheritable = CapabilitySet::empty();
        let _ = thread::set_capabilities(None, sets);
    }
}

#[cfg(test)]
mod tests {
    use super::Kernel;

    #[test]
    fn an_older_kernel_is_told_what_it_lacks() {
        let gaps =
            |landlock, seccomp| Kernel { landlock, seccomp }.gaps().map(|gaps| gaps.english().to_owned());
        assert_eq!(gaps(6, true), None);
        assert!(gaps(5, true).is_some_and(|gaps| gaps.contains("signalling") && !gaps.contains("files")));
        assert!(gaps(2, true).is_some_and(|gaps| gaps.contains("emptying")));
        assert!(gaps(0, false).is_some_and(|gaps| gaps.contains("writing") && gaps.contains("network")));
    }
}
