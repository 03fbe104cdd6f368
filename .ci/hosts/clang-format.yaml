BasedOnStyle: LLVM
IndentWidth: 4
ColumnLimit: 110
