"""The largest sum of a non-empty run of neighbours, by trying every run."""

n = int(input())
values = [int(word) for word in input().split()]
print(max(sum(values[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
