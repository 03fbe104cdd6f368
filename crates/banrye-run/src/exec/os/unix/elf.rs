//! The one fact that we need of an executable's headers.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The bytes of memory that a 64-bit little-endian ELF file asks to be loaded into.
pub(super) fn memory_size(executable: &Path) -> Option<u64> {
    const LOAD: u64 = 1;
    let mut head = Vec::new();
    File::open(executable).ok()?.take(4096).read_to_end(&mut head).ok()?;
    let number = |at: u64, bytes: usize| {
        let field = head.get(usize::try_from(at).ok()?..)?.get(..bytes)?;
        Some(field.iter().rfold(0, |value, &byte| value << 8 | u64::from(byte)))
    };
    head.strip_prefix(b"\x7fELF\x02\x01")?;
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    (0..entries).try_fold(0u64, |total, index| {
        let entry = table.checked_add(index * entry_size)?;
        Some(if number(entry, 4)? == LOAD { total.saturating_add(number(entry + 40, 8)?) } else { total })
    })
}
