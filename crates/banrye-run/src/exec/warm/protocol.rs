//! What banrye and a host say to each other. Numbers are little-endian.
//!
//! A host reads requests from descriptor 200 and writes replies to 201. On Windows it first opens the two that
//! `BANRYE_REQUESTS` and `BANRYE_REPLIES` name. Both are pipes, and a message is
//! one write of at most a page, so it arrives whole. The input and the output do not pass through them:
//! descriptors 0, 1 and 2 are files, which banrye fills, rewinds and empties between runs.
//!
//! | Message | Fields |
//! | --- | --- |
//! | request | `u32` length of the rest; the arguments, each ending in a zero byte |
//! | reply | `i32` kind; `i32` value; `u64` CPU microseconds and `u64` peak kilobytes, or zeroes; text |

use std::time::Duration;

use crate::exec::Ending;

pub(super) const LARGEST_MESSAGE: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Reply {
    /// Kind 0 with an exit code, or kind 1 with a signal.
    Ended { ending: Ending, cpu: Option<Duration>, memory: u64 },
    /// Kind 2, once, when the host has started.
    Ready,
    /// Kind 3: the host gave up on this run, and will make it in another way if it is asked again.
    Again,
    /// Kind 4: the program uses what the text names, and cannot run warm.
    Unsuitable(String),
}

/// None if the arguments do not fit.
pub(super) fn request(args: &[String]) -> Option<Vec<u8>> {
    let length: usize = args.iter().map(|arg| arg.len() + 1).sum();
    let mut message = (length as u32).to_le_bytes().to_vec();
    for arg in args {
        message.extend(arg.as_bytes());
        message.push(0);
    }
    (message.len() <= LARGEST_MESSAGE && !args.iter().any(|arg| arg.contains('\0'))).then_some(message)
}

/// None if the message is not a reply.
pub(super) fn reply(message: &[u8]) -> Option<Reply> {
    let (kind, rest) = message.split_first_chunk()?;
    let (value, rest) = rest.split_first_chunk()?;
    let (cpu, rest) = rest.split_first_chunk()?;
    let (peak, text) = rest.split_first_chunk()?;
    let (value, cpu) = (i32::from_le_bytes(*value), u64::from_le_bytes(*cpu));
    let ended = |ending| Reply::Ended {
        ending,
        cpu: (cpu > 0).then(|| Duration::from_micros(cpu)),
        memory: u64::from_le_bytes(*peak).saturating_mul(1024),
    };
    match i32::from_le_bytes(*kind) {
        0 => Some(ended(Ending::Exited(value))),
        1 => Some(ended(Ending::Signalled(value))),
        2 => Some(Reply::Ready),
        3 => Some(Reply::Again),
        4 => Some(Reply::Unsuitable(String::from_utf8_lossy(text).into_owned())),
        _ => None,
    }
}
