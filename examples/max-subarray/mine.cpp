// The largest sum of a non-empty run of neighbours. This one is wrong.
#include <iostream>

int main() {
    int n;
    std::cin >> n;
    long long best = -1000, here = 0;
    for (int i = 0; i < n; i++) {
        long long value;
        std::cin >> value;
        here += value;
        best = std::max(best, here);
        if (value < 0) here = 0;
    }
    std::cout << best << '\n';
}
