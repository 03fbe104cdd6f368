//! The languages whose sources can be edited.

use tree_sitter::Language;

/// A source's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Python, on any interpreter.
    Python,
    /// Java.
    Java,
    /// C.
    C,
    /// C++.
    Cpp,
    /// JavaScript.
    JavaScript,
}

impl Dialect {
    /// For a language's name in the settings.
    pub fn named(language: &str) -> Option<Self> {
        Some(match language {
            "python" | "pypy" => Self::Python,
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" => Self::Cpp,
            "javascript" => Self::JavaScript,
            _ => return None,
        })
    }

    pub(crate) fn grammar(self) -> Language {
        match self {
            Self::Python => tree_sitter_python::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
        }
    }

    /// Whether a compiler checks its types, so that an edit must keep them.
    pub(crate) fn is_typed(self) -> bool {
        !matches!(self, Self::Python | Self::JavaScript)
    }

    pub(crate) fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// What goes before `max`, `min` and `abs`.
    pub(crate) fn math(self) -> &'static str {
        if matches!(self, Self::Java | Self::JavaScript) { "Math." } else { "" }
    }

    /// A statement that does nothing.
    pub(crate) fn nothing(self) -> &'static str {
        if self == Self::Python { "pass" } else { "{}" }
    }
}
