//! Finding `main` in a compiled class.

const STATIC: u16 = 0x0008;
const PRIVATE: u16 = 0x0002;

/// The kinds of `main` that a launcher takes, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Main {
    /// `static void main(String[])`.
    Classic,
    /// Without `static` or without arguments, as Java 25 allows.
    Compact,
}

/// The best `main` that the class declares.
pub(super) fn main_of(class: &[u8]) -> Option<Main> {
    let mut reader = Reader(class.strip_prefix(b"\xca\xfe\xba\xbe")?);
    reader.take(4)?;
    let texts = reader.constants()?;
    reader.take(6)?;
    let interfaces = reader.short()?;
    reader.take(2 * usize::from(interfaces))?;
    reader.members()?;
    let text = |index: u16| texts.get(usize::from(index)).copied().flatten();
    let mains = reader.members()?.into_iter().filter_map(|[access, name, signature]| {
        match (text(name)?, text(signature)?) {
            _ if access & PRIVATE != 0 => None,
            (b"main", b"([Ljava/lang/String;)V") if access & STATIC != 0 => Some(Main::Classic),
            (b"main", b"([Ljava/lang/String;)V" | b"()V") => Some(Main::Compact),
            _ => None,
        }
    });
    mains.min()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn short(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    /// The constant pool, of which only the texts are kept.
    fn constants(&mut self) -> Option<Vec<Option<&'a [u8]>>> {
        let (count, mut texts) = (usize::from(self.short()?), vec![None]);
        while texts.len() < count {
            let tag = self.take(1)?[0];
            let length = match tag {
                1 => self.short()?.into(),
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                3 | 4 | 9..=12 | 17 | 18 => 4,
                5 | 6 => 8,
                _ => return None,
            };
            texts.push(Some(self.take(length)?).filter(|_| tag == 1));
            // A long or a double takes two places.
            texts.extend(matches!(tag, 5 | 6).then_some(None));
        }
        Some(texts)
    }

    /// The fields or the methods, each as its access flags, its name and its signature.
    fn members(&mut self) -> Option<Vec<[u16; 3]>> {
        (0..self.short()?)
            .map(|_| {
                let member = [self.short()?, self.short()?, self.short()?];
                for _ in 0..self.short()? {
                    let length = u32::from_be_bytes(self.take(6)?[2..].try_into().ok()?);
                    self.take(length as usize)?;
                }
                Some(member)
            })
            .collect()
    }
}
