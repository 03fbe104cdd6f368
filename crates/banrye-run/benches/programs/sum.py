import sys
from collections import deque

values = deque(map(int, sys.stdin.readline().split()))
print(sum(values))
