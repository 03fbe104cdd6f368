//! Internal to banrye: the shape of an input, inferred from examples.
