// The right answer, found the simplest way. It may be slow.
#include <iostream>

int main() {
    int count = 0;
    std::cin >> count;
    long long sum = 0;
    for (long long value = 0; count > 0 && std::cin >> value; count--) {
        sum += value;
    }
    std::cout << sum << '\n';
}
