//! A judge-sized stack. Windows takes the size from the executable's header, where linkers put 1 or 2 MB.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::files::patiently;

/// A 32-bit program has 4 GB of addresses at most, in which each of its threads reserves a whole stack.
const LARGEST_32_BIT_STACK: u64 = 256 << 20;

/// The executable to start for a stack of this many bytes: a copy in `folder`, with its header changed.
pub(crate) fn with_stack(executable: &Path, stack: u64, folder: &Path) -> io::Result<PathBuf> {
    let mut image = fs::read(executable)?;
    set_stack(&mut image, stack).ok_or_else(|| io::Error::other("it is not a Windows executable"))?;
    let stem = executable.file_stem().unwrap_or_default().display();
    let copy = folder.join(format!("{stem}-{}k.exe", stack >> 10));
    let is_ready = || fs::read(&copy).is_ok_and(|found| found == image);
    if !is_ready() {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&image)?;
        // An executable cannot start while it is open for writing. Another worker may be running this one already.
        let draft = draft.into_temp_path();
        patiently(|| {
            fs::rename(&draft, &copy).or_else(|refusal| if is_ready() { Ok(()) } else { Err(refusal) })
        })?;
    }
    Ok(copy)
}

/// Writes `SizeOfStackReserve`, at the place that Microsoft's "PE Format" gives. `None` for any other file.
fn set_stack(image: &mut [u8], stack: u64) -> Option<()> {
    const SIGNATURE_POINTER: usize = 0x3c;
    const CHARACTERISTICS: usize = 22;
    const LARGE_ADDRESS_AWARE: u8 = 0x20;
    const OPTIONAL_HEADER: usize = 24;
    const STACK_RESERVE: usize = 72;
    let signature = u32::from_le_bytes(*image.get(SIGNATURE_POINTER..)?.first_chunk()?);
    let headers = image.get_mut(signature as usize..).filter(|headers| headers.starts_with(b"PE\0\0"))?;
    let (file_header, optional) = headers.split_at_mut_checked(OPTIONAL_HEADER)?;
    let (width, stack) = match u16::from_le_bytes(*optional.first_chunk()?) {
        0x10b => (4, stack.min(LARGEST_32_BIT_STACK)),
        0x20b => (8, stack),
        _ => return None,
    };
    optional.get_mut(STACK_RESERVE..STACK_RESERVE + width)?.copy_from_slice(&stack.to_le_bytes()[..width]);
    // Without this flag a 32-bit program gets only 2 GB.
    file_header[CHARACTERISTICS] |= if width == 4 { LARGE_ADDRESS_AWARE } else { 0 };
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_header_is_refused_or_changed_in_few_bytes() {
        let mut real = fs::read(std::env::current_exe().unwrap()).unwrap();
        real.truncate(400);
        let mut random = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..5000 {
            let mut image = real[..random.usize(1..=real.len())].to_vec();
            let place = random.usize(..image.len());
            image[place] = random.u8(..);
            let before = image.clone();
            let is_taken = set_stack(&mut image, 0x1234_5678).is_some();
            let changed = image.iter().zip(&before).filter(|(new, old)| new != old).count();
            assert!(if is_taken { (1..=8).contains(&changed) } else { changed == 0 });
            taken += usize::from(is_taken);
        }
        assert!(taken > 1000);
    }
}
