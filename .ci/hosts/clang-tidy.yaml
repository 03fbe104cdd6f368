# Left out: system calls take untyped arguments in a fixed order, and glibc needs _GNU_SOURCE.
Checks: >
  bugprone-*, cert-*, clang-analyzer-*, misc-*, portability-*, readability-*,
  -bugprone-easily-swappable-parameters, -bugprone-reserved-identifier, -cert-dcl37-c, -cert-dcl51-cpp,
  -misc-include-cleaner, -readability-identifier-length, -readability-magic-numbers
WarningsAsErrors: "*"
HeaderFilterRegex: host\.h
