//! Internal to banrye: building programs and running them under limits.
