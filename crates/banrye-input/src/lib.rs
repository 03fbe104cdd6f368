//! Internal to banrye: the input description language.
