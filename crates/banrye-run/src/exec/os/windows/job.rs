//! Job Objects, which hold a program and all that it starts, and end them when the last handle is closed.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SEM_NOOPENFILEERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, GetSystemTimes, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
};

use super::checked;
use crate::exec::meter::Usage;

/// Windows counts memory that is reserved and never touched, and judges do not. So samples enforce the limit,
/// and the job's own, this far above it, only guards the machine.
const UNTOUCHED_MEMORY: u64 = 4 << 30;

/// More than the bound on tasks, so that a runaway tree is seen as one.
const MAX_PROCESSES_READ: usize = 512;

pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; MAX_PROCESSES_READ],
}

impl Job {
    /// A job for one program. A crash in it shows no dialog.
    pub(super) fn for_program(memory: u64, may_start_processes: bool) -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: usize::try_from(memory.saturating_add(UNTOUCHED_MEMORY)).unwrap_or(usize::MAX),
            ..Default::default()
        };
        let basic = &mut limits.BasicLimitInformation;
        basic.LimitFlags = JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION | JOB_OBJECT_LIMIT_JOB_MEMORY;
        if !may_start_processes {
            basic.LimitFlags |= JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
            basic.ActiveProcessLimit = 1;
        }
        Self::new(limits)
    }

    /// Makes every later child of this process end with it, even one that is not yet in its own job. Whatever
    /// must outlive banrye, such as a browser, has to be started before this.
    pub(super) fn enclose_this_process() {
        static OWN: OnceLock<io::Result<Job>> = OnceLock::new();
        OWN.get_or_init(|| {
            // SAFETY: the mode only keeps Windows from showing dialogs, here and in children.
            unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX) };
            let job = Self::new(JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default())?;
            // SAFETY: the call takes nothing and changes nothing.
            job.add(unsafe { GetCurrentProcess() }).map(|()| job)
        });
    }

    fn new(mut limits: JOBOBJECT_EXTENDED_LIMIT_INFORMATION) -> io::Result<Self> {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: a job needs neither attributes nor a name, and the new handle is ours alone.
        let job = Self(unsafe { owned(CreateJobObjectW(null(), null())) }?);
        let (data, size) = ((&raw const limits).cast(), size_of_val(&limits) as u32);
        // SAFETY: the structure is the one that this class takes, and the call is told its size.
        checked(unsafe {
            SetInformationJobObject(job.handle(), JobObjectExtendedLimitInformation, data, size)
        })?;
        Ok(job)
    }

    fn handle(&self) -> RawHandle {
        self.0.as_raw_handle()
    }

    pub(super) fn add(&self, process: RawHandle) -> io::Result<()> {
        // SAFETY: the call checks both handles, and keeps neither.
        checked(unsafe { AssignProcessToJobObject(self.handle(), process) })
    }

    /// Asks Windows to end every process in the job, which takes it a moment.
    pub(super) fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    pub(super) fn is_empty(&self) -> bool {
        self.accounts().ActiveProcesses == 0
    }

    /// The time that all its processes have used, and the memory of the living ones.
    pub(super) fn sample(&self) -> Usage {
        let accounts = self.accounts();
        let mut list = ProcessList { assigned: 0, listed: 0, ids: [0; MAX_PROCESSES_READ] };
        if accounts.ActiveProcesses > 0 {
            self.query(JobObjectBasicProcessIdList, &mut list);
        }
        let processes = list.ids.iter().take(list.listed as usize).filter_map(|&id| {
            // SAFETY: the new handle is ours alone.
            unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }.ok()
        });
        Usage {
            cpu: from_ticks((accounts.TotalUserTime + accounts.TotalKernelTime) as u64),
            memory: processes.map(|process| memory_of(process.as_raw_handle()).WorkingSetSize as u64).sum(),
            tasks: accounts.ActiveProcesses as usize,
            asleep: None,
            machine_idle: Some(machine_idle()),
        }
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        let mut accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        self.query(JobObjectBasicAccountingInformation, &mut accounts);
        accounts
    }

    /// A refusal leaves `answer` as it was.
    fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let size = size_of::<T>() as u32;
        // SAFETY: both callers pass a structure of plain numbers, and the call is told its size.
        unsafe {
            QueryInformationJobObject(self.handle(), class, (&raw mut *answer).cast(), size, null_mut())
        };
    }
}

/// All zeroes if Windows will not say.
pub(super) fn memory_of(process: RawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the call checks the handle, and is told the structure's size.
    unsafe { GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    counters
}

/// How long all cores together have had nothing to do.
fn machine_idle() -> Duration {
    let mut idle = FILETIME::default();
    // SAFETY: the other two results may be null.
    unsafe { GetSystemTimes(&mut idle, null_mut(), null_mut()) };
    from_ticks(u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime))
}

/// Windows counts time in tenths of a microsecond.
fn from_ticks(ticks: u64) -> Duration {
    Duration::from_micros(ticks / 10)
}

/// # Safety
///
/// The handle must be null, or open and owned by nothing else.
pub(super) unsafe fn owned(handle: RawHandle) -> io::Result<OwnedHandle> {
    checked(i32::from(!handle.is_null()))?;
    // SAFETY: the caller owns the handle.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
