n = int(input())
faces = list(map(int, input().split()))
a, b, c = sorted(min(faces[i], faces[5 - i]) for i in range(3))
m = n - 2
print(sum(faces) - max(faces) if n == 1 else 4 * (a + b + c) + (8 * m + 4) * (a + b) + (4 * m + 5 * m * m) * a)
