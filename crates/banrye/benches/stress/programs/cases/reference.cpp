#include <iostream>

int main() {
    int cases;
    std::cin >> cases;
    while (cases--) {
        long long sum = 0, value;
        for (int i = 0; i < 7; i++) std::cin >> value, sum += value;
        std::cout << sum << '\n';
    }
}
