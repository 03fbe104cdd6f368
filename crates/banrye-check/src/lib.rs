//! Internal to banrye: problems, and the search for a program's smallest failing input.
