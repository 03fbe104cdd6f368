//! Rough types: just enough to keep most edits from failing to compile.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// An integer of 32 bits at most.
    Int,
    Long,
    Real,
    Letter,
    Truth,
    Text,
    /// Any other, as the source spells it. In an untyped language, `[]` is anything that has parts.
    Other(String),
    /// In an untyped language, a value that is not seen to have parts.
    Plain,
    Unknown,
}

impl Type {
    pub(crate) fn parse(spelled: &str) -> Self {
        let words = spelled.replace("std::", "");
        let words: Vec<_> =
            words.split_whitespace().filter(|word| !matches!(*word, "const" | "unsigned")).collect();
        match &*words.concat() {
            "" | "int" | "short" | "Integer" | "signed" | "int32_t" => Self::Int,
            "long" | "longlong" | "longlongint" | "Long" | "ll" | "LL" | "ull" | "lint" | "i64"
            | "int64_t" | "uint64_t" | "size_t" => Self::Long,
            "double" | "float" | "longdouble" | "ld" | "Double" => Self::Real,
            "char" | "Character" => Self::Letter,
            "bool" | "boolean" | "Boolean" => Self::Truth,
            "string" | "String" => Self::Text,
            "auto" | "var" | "void" => Self::Unknown,
            other => Self::Other(other.to_owned()),
        }
    }

    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Int | Self::Long | Self::Real | Self::Plain)
    }

    pub(crate) fn is_integer(&self) -> bool {
        self.is_number() && *self != Self::Real
    }

    /// The type of an array's, a list's or a map's values.
    pub(crate) fn item(&self) -> Self {
        let Self::Other(spelled) = self else {
            return if *self == Self::Text { Self::Letter } else { Self::Unknown };
        };
        if let Some(item) = spelled.strip_suffix("[]") {
            return Self::parse(item);
        }
        let generic = pattern!(r"(?i)^\w*(?:map<\w+,|(?:vector|list|deque|queue|stack|set)<)(.+)>$");
        generic.captures(spelled).map_or(Self::Unknown, |found| Self::parse(&found[1]))
    }

    /// The type of a sum or a product.
    pub(crate) fn joined(self, other: Self) -> Self {
        let order = [Self::Text, Self::Unknown, Self::Plain, Self::Real, Self::Long];
        match (&self, &other) {
            (Self::Other(_), _) | (_, Self::Other(_)) => Self::Unknown,
            _ => order.into_iter().find(|wider| self == *wider || other == *wider).unwrap_or(Self::Int),
        }
    }

    /// Whether a value of this type can stand where one of the `wanted` type does.
    pub(crate) fn fits(&self, wanted: &Self) -> bool {
        (self == wanted && *self != Self::Unknown) || (*self == Self::Int && wanted.is_number())
    }
}
