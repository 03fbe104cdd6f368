//! Quoting for the commands that messages suggest.

use std::path::Path;

/// A path or an id as one word of a command that the user may paste into a shell.
pub fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    let marks = if cfg!(windows) { r"/._-+\:" } else { "/._-+" };
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || marks.contains(c));
    if is_plain { text } else { quoted(&text) }
}

/// Any text as one word.
pub(crate) fn quoted(text: &str) -> String {
    if cfg!(windows) { quoted_for_windows(text) } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Double quotes serve both PowerShell and cmd, unless the text holds a mark that one of them acts on inside
/// those. Such a text is quoted for PowerShell, which takes typographic quotes for quotes too.
fn quoted_for_windows(text: &str) -> String {
    if !text.contains(['"', '$', '`', '%', '!', '“', '”', '„', '\n']) && !text.ends_with('\\') {
        return format!("\"{text}\"");
    }
    format!("'{}'", pattern!("['‘’‚‛]").replace_all(text, "$0$0"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_shell_of_windows_acts_on_a_quoted_name() {
        assert_eq!(quoted_for_windows(r"C:\내 문서\a&b.cpp"), r#""C:\내 문서\a&b.cpp""#);
        assert_eq!(quoted_for_windows("$(it's) ‘a’"), "'$(it''s) ‘‘a’’'");
    }

    #[cfg(unix)]
    #[test]
    fn a_shell_reads_any_suggested_argument_back_as_it_was() {
        let pieces = ["a", " ", "'", "\"", "\\", "$x", "*", "~", "#", "(", "\u{2005}", "합"];
        let names: Vec<String> = crate::fuzz::texts(&pieces, 5, 200).collect();
        let words: Vec<String> = names.iter().map(|name| as_argument(Path::new(name))).collect();
        let script = format!("printf '%s\\n' {}", words.join(" "));
        let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().lines().collect::<Vec<_>>(), names);
        assert_eq!(as_argument(Path::new("-x")), "./-x");
    }
}
