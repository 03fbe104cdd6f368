#include <algorithm>
#include <iostream>

int main() {
    long long n, f[6], sum = 0;
    std::cin >> n;
    for (auto &face : f) std::cin >> face, sum += face;
    long long low[3] = {std::min(f[0], f[5]), std::min(f[1], f[4]), std::min(f[2], f[3])};
    std::sort(low, low + 3);
    long long stack = 5 * n * n * low[0] + (8 * n - 8) * low[1] + 4 * low[2] - (8 * n - 4) * low[0];
    std::cout << (n == 1 ? sum - *std::max_element(f, f + 6) : stack) << '\n';
}
